package crawler_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/testkit"
)

const (
	password    = "open sesame"
	passwordEnv = "THRESH_TEST_PASSWORD"
	clubPages   = 12
)

// club is a site behind a form whose token must match a cookie.
type club struct {
	*testkit.Site
	refuse http.HandlerFunc // answers those who are not logged in

	mu          sync.Mutex
	life, left  int // requests that a session lasts, and has left
	sid, tokens int
	posts       int
}

func loginPage(action, token string) string {
	return `<title>Welcome</title><form method=post action="` + action + `"><input type=hidden name=token value="` + token + `">` +
		`<input name=name><input type=password name=word><button name=go value=1>Enter</button></form>`
}

func (r *rig) club(life int, refuse http.HandlerFunc) *club {
	r.Setenv(passwordEnv, password)
	c := &club{life: life, refuse: refuse}
	all := routes{"/login": c.form("/session"), "/session": c.signIn}
	var paths []string
	for i := range clubPages {
		paths = append(paths, fmt.Sprint("/p", i))
		all[paths[i]] = c.guard(member(paths[i]))
	}
	all["/"] = c.guard(member("front", paths...))
	c.Site = r.site(all)
	r.cfg.Fetch.Hosts = []config.Host{{Host: "127.0.0.1", LoginForm: c.URL + "/login", User: "me", PasswordEnv: passwordEnv}}
	return c
}

func member(seed string, links ...string) http.HandlerFunc {
	return text(story(seed, append(links, "/logout")...), "Content-Type", "text/html")
}

func (c *club) form(action string) http.HandlerFunc {
	return func(w http.ResponseWriter, req *http.Request) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.tokens++
		text(loginPage(action, fmt.Sprint(c.tokens)), "Set-Cookie", fmt.Sprint("token=", c.tokens))(w, req)
	}
}

func (c *club) signIn(w http.ResponseWriter, req *http.Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.posts++
	token, err := req.Cookie("token")
	isGenuine := err == nil && token.Value == req.PostFormValue("token") && req.Referer() == c.URL+"/login"
	if !isGenuine || req.PostFormValue("name") != "me" || req.PostFormValue("word") != password || req.PostFormValue("go") != "1" {
		c.refuse(w, req)
		return
	}
	c.sid, c.left = c.posts, c.life
	reply(303, "", "Location", "/", "Set-Cookie", fmt.Sprint("sid=", c.sid, "; HttpOnly"))(w, req)
}

// guard gives strangers a session of their own, which a late answer would put in place of a good one.
func (c *club) guard(page http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, req *http.Request) {
		c.mu.Lock()
		sid, err := req.Cookie("sid")
		isIn := err == nil && sid.Value == fmt.Sprint(c.sid) && c.left > 0
		if isIn {
			c.left--
		}
		c.mu.Unlock()
		if !isIn {
			w.Header().Set("Set-Cookie", "sid=stranger")
			c.refuse(w, req)
			return
		}
		page(w, req)
	}
}

func (c *club) endSession() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.left = 0
}

func (r *rig) expectPosts(c *club, want int) {
	r.Helper()
	if got := len(c.Hits("/session")); got != want {
		r.Errorf("the form was sent %d times, want %d", got, want)
	}
}

var toLogin = reply(302, "", "Location", "/login")

var refusals = map[string]http.HandlerFunc{
	"401": reply(401, ""), "403": reply(403, ""), "404": reply(404, ""), "redirect": toLogin,
	"form": text(loginPage("/session", ""), "Content-Type", "text/html"),
	"note": text("<title>Members only</title>Please log in.", "Content-Type", "text/html"),
}

func TestASessionIsRenewedHoweverItEnds(t *testing.T) {
	for name, refuse := range refusals {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			c := r.club(9, refuse) // A login takes two of them.
			if s := r.crawl(); s.Kept != clubPages+1 || s.Failed+s.Duplicate+s.Empty > 0 {
				t.Errorf("got %+v", s)
			}
			r.expectPosts(c, 2)
			if s := r.crawl(crawler.CrawlOptions{Refresh: true}); s.Refresh.Unchanged != clubPages+1 {
				t.Errorf("got %+v", s.Refresh)
			}
			for _, hit := range c.Hits() {
				if hit.Header.Get("Authorization") != "" || hit.Path == "/logout" {
					t.Errorf("got %v", hit)
				}
			}
		})
	}
}

func TestAWrongPasswordIsSentOnceAndEndsOnlyItsHost(t *testing.T) {
	for name, refuse := range refusals {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			c := r.club(99, refuse)
			r.cfg.Fetch.Hosts[0].Host = c.URL
			r.cfg.Seeds = append(r.cfg.Seeds, c.URL+"/p1", c.URL+"/p2")
			r.site(routes{"/": text(story("open"))})
			t.Setenv(passwordEnv, "wrong")
			if s := r.crawl(); s.Kept != 1 || s.Failed > 0 || len(s.Paused) != 1 || !strings.Contains(s.Paused[0], "password_env") {
				t.Errorf("got %+v", s)
			}
			r.expectPosts(c, 1)
			t.Setenv(passwordEnv, password)
			if s := r.crawl(); s.Kept != clubPages+2 {
				t.Errorf("with the right password: got %+v", s)
			}
		})
	}
}

func TestAPageIsLostOnlyWithinALiveSession(t *testing.T) {
	onBothEngines(t, func(r *rig) {
		c := r.club(99, refusals["404"])
		r.crawl()
		c.Set(routes{"/p3": reply(404, ""), "/p5": func(w http.ResponseWriter, req *http.Request) {
			c.Set(routes{"/p5": c.guard(member("/p5"))})
			c.endSession()
			http.NotFound(w, req)
		}})
		if s := r.crawl(crawler.CrawlOptions{Refresh: true}); s.Kept != clubPages || s.Stale+s.Held > 0 {
			r.Errorf("got %+v", s)
		}
		r.expect("failed", "/p3")
		r.expectPosts(c, 3)
	})
}

func TestALinkThatEndsTheSessionIsNamed(t *testing.T) {
	r := newRig(t)
	c := r.club(99, toLogin)
	c.Set(routes{"/p1": func(w http.ResponseWriter, req *http.Request) {
		c.endSession()
		toLogin(w, req)
	}})
	if s := r.crawl(); s.Kept != clubPages {
		t.Errorf("got %+v", s)
	}
	r.expectReason("/p1", "failed", "ends the session")
}

func TestThePasswordStaysOnTheFormsOrigin(t *testing.T) {
	for name, detour := range map[string]func(c *club, to string) routes{
		"action":    func(c *club, to string) routes { return routes{"/login": c.form(to)} },
		"307":       func(_ *club, to string) routes { return routes{"/session": reply(307, "", "Location", to)} },
		"form page": func(_ *club, to string) routes { return routes{"/login": reply(302, "", "Location", to)} },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			c := r.club(99, toLogin)
			other := testkit.NewSite(t, routes{"/in": func(w http.ResponseWriter, req *http.Request) {
				if req.Method != http.MethodGet {
					t.Error("the other origin got the form")
				}
				fmt.Fprint(w, loginPage("/in", ""))
			}})
			c.Set(detour(c, other.URL+"/in"))
			if s := r.crawl(); len(s.Paused) != 1 || !strings.Contains(s.Paused[0], "leads to "+other.URL) {
				t.Errorf("got %+v", s)
			}
		})
	}
}

func TestALoginGetsPastDetoursAndFaults(t *testing.T) {
	once := func(c *club, path string, then http.HandlerFunc) routes {
		return routes{path: func(w http.ResponseWriter, _ *http.Request) {
			c.Set(routes{path: then})
			w.WriteHeader(http.StatusServiceUnavailable)
		}}
	}
	for name, change := range map[string]func(*club) routes{
		"307": func(c *club) routes {
			return routes{"/login": c.form("/old"), "/old": reply(307, "", "Location", "/session")}
		},
		"form is down":    func(c *club) routes { return once(c, "/login", c.form("/session")) },
		"landing is down": func(c *club) routes { return once(c, "/", c.guard(member("front", "/p1"))) },
		"robots.txt":      func(*club) routes { return routes{"/robots.txt": text("User-agent: *\nDisallow: /login")} },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			c := r.club(99, toLogin)
			c.Set(change(c))
			r.crawl()
			r.expectReason("/p1", "kept", "")
			r.expectPosts(c, 1)
		})
	}
}

func TestALoginThatShowsNowhereNeedsAPageToCheck(t *testing.T) {
	r := newRig(t)
	c := r.club(99, toLogin)
	c.Set(routes{"/": text(story("front", "/p1"))})
	if s := r.crawl(); s.Kept > 0 || len(s.Paused) != 1 || !strings.Contains(s.Paused[0], "login_check") {
		t.Errorf("got %+v", s)
	}
	r.cfg.Fetch.Hosts[0].LoginCheck = c.URL + "/p2"
	r.crawl()
	r.expect("kept", "/ /p1")
}

func TestScriptsShareTheSessionAndTheJar(t *testing.T) {
	r := newRenderingRig(t)
	r.set("render.tabs", "1", "render.wait_for", "#app p")
	c := r.club(99, refusals["401"])
	const script = `document.cookie = 'last=' + location.pathname + '; path=/'; document.cookie = 'token=; max-age=0';
		fetch('/api', {headers: {Sees: document.cookie}}).then(r => r.text()).then(t => app.innerHTML = t)`
	var first sync.Once
	c.Set(routes{
		"/": c.guard(text(story("front", "/a", "/logout"), "Set-Cookie", "xsrf=7; Path=/")), "/a": shell(script),
		"/api": func(w http.ResponseWriter, req *http.Request) {
			first.Do(c.endSession)
			c.guard(text(story("api", "/p1")))(w, req)
		},
	})
	r.crawl()
	r.expectText("/a", prose("api", 200)[0])
	if api := c.Hits("/api")[0].Header; api.Get("Sees") != "xsrf=7; last=/a" || strings.Contains(api.Get("Cookie"), "token") {
		t.Errorf("the script's request had %v", api)
	}
	if got := c.Hits("/p1")[0].Header.Get("Cookie"); !strings.Contains(got, "last=/a") {
		t.Errorf("a later page got the cookies %q", got)
	}
}
