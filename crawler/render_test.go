package crawler_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/source/render"
	"github.com/thresh/thresh/internal/testkit"
)

func newRenderingRig(t *testing.T) *rig {
	if _, err := render.Find(""); err != nil {
		testkit.Skip(t, "Chromium is not installed")
	}
	r := newRig(t)
	r.cfg.Render.Mode = "auto"
	return r
}

func shell(script string, header ...string) http.HandlerFunc {
	return text(`<!doctype html><title>App</title><noscript>Please enable JavaScript.</noscript><div id=app></div><script>`+script+`</script>`, header...)
}

// writes returns a script that writes a story.
func writes(seed string, links ...string) string {
	html, _ := json.Marshal(story(seed, links...))
	return "app.innerHTML = " + string(html) + ";"
}

const loadsItsText = `fetch('/api' + location.pathname).then(r => r.ok ? r.text() : 'Something went wrong').then(t => app.innerHTML = t)`

func (r *rig) expectText(path, part string) {
	r.Helper()
	found := ""
	r.with(func(c *crawler.Crawler) error {
		for _, p := range collect(r, c.Pages(r.Context())) {
			if weburl.Path(p.URL) == path {
				found = p.Text
			}
		}
		return nil
	})
	if !strings.Contains(found, part) || strings.Contains(found, "enable JavaScript") {
		r.Errorf("%s lacks %.40q, and has %.200q", path, part, found)
	}
}

func TestShellsWaitForABrowserAndSurviveNightsWithoutOne(t *testing.T) {
	t.Parallel()
	r := newRenderingRig(t)
	app := shell(loadsItsText, "Etag", `"1"`)
	site := r.site(routes{
		"/": text(story("front", "/a", "/b", "/copy", "/plain")), "/a": app, "/b": app, "/copy": app,
		"/plain": text(story("plain") + `<script>fetch('/ran')</script>`),
		"/api/a": text(story("a")), "/api/b": text(story("b")), "/api/copy": text(story("a")),
	})
	r.set("render.mode", "never")
	r.crawl()
	r.expect("empty", "/a /b /copy")
	r.expectReason("/a", "empty", "--render")

	r.set("render.mode", "auto")
	warc := filepath.Join(t.TempDir(), "a.warc")
	if s := r.crawl(crawler.CrawlOptions{WARC: warc}); s.Read != 3 || len(site.Hits("/ran")) > 0 {
		t.Errorf("%d pages were fetched again, and a plain one ran %d times", s.Read, len(site.Hits("/ran")))
	}
	r.expectLog("/copy→/a")
	if archived, _ := os.ReadFile(warc); !strings.Contains(string(archived), "<div id=app></div>") {
		t.Error("the archive lacks the shell")
	}

	site.Set(routes{"/api/a": reply(503, ""), "/api/b": text(story("new b"))})
	r.crawl(crawler.CrawlOptions{Refresh: true})
	r.expectReason("/a", "duplicate", "not refreshed: its scripts did not get "+site.URL+"/api/a: HTTP 503")
	r.expectText("/b", prose("new b", 200)[0])

	site.Set(routes{"/copy": nil})
	r.set("render.mode", "never")
	r.crawl(crawler.CrawlOptions{Refresh: true})
	r.expectReason("/b", "kept", "not refreshed: it seems to need JavaScript")
	r.set("extract.remove", "footer")
	_, err := crawler.Settle(t.Context(), r.cfg)
	r.check(err)
	r.expectText("/a", prose("a", 200)[0])
	r.expectText("/b", prose("new b", 200)[0])
}

func TestWhatPagesDoInTheBrowser(t *testing.T) {
	t.Parallel()
	r := newRenderingRig(t)
	r.set("render.timeout", "6s", "render.tabs", "3")
	lazy, _ := json.Marshal("<p>" + prose("below", 200)[0] + "</p>")
	inShadow, _ := json.Marshal(story("shadow"))
	site := r.site(routes{
		"/loop":   shell("for (;;);"),
		"/memory": shell("for (const all = [];;) all.push(new Array(1e6).fill(0.5))"),
		"/alert":  shell("alert(1); onbeforeunload = e => e.preventDefault(); if (!confirm('Buy?'))" + writes("alert")),
		"/poll":   shell(writes("poll") + "setInterval(() => fetch('/tick'), 100)"),
		"/late":   shell("setTimeout(() => {" + writes("late") + "}, 1200)"),
		"/leaves": shell("location.replace('/late')"),
		"/routed": shell("history.replaceState(0, '', '/poll');" + writes("poll")),
		"/moves":  shell("history.replaceState(0, '', '/deep/x');" + writes("moves", "next")),
		"/shadow": shell("app.attachShadow({mode: 'open'}).innerHTML = " + string(inShadow)),
		"/posts":  shell(writes("posts") + "app.insertAdjacentHTML('beforeend', '<form id=f method=post action=/sent></form>'); f.submit()"),
		"/lazy": shell(writes("lazy") + `const end = app.querySelector('p:last-of-type'); end.style.marginTop = '5000px';
			new IntersectionObserver(e => e[0].isIntersecting && end.insertAdjacentHTML('afterend', ` + string(lazy) + `)).observe(end)`),
	})
	r.crawl()
	r.expect("kept", "/ /alert /late /lazy /moves /poll /posts /shadow")
	r.expect("failed", "/deep/next /loop /memory")
	r.expect("redirect", "/leaves /routed")
	r.expectReason("/loop", "failed", "render.timeout")
	r.expectText("/lazy", prose("below", 200)[0])
	r.expectText("/shadow", prose("shadow", 200)[0])
	if len(site.Hits("/sent")) > 0 {
		t.Error("a form was submitted")
	}
}

func TestRoutesAreAddresses(t *testing.T) {
	t.Parallel()
	r := newRenderingRig(t)
	r.site(routes{"/": shell(`switch (location.hash) {
		case '': ` + writes("front", "#/a", "#!b", "#section", "#/", "#/old") + ` break;
		case '#/a': ` + writes("a", "#/a?id=part") + ` app.insertAdjacentHTML('beforeend', '<h2 id=part>Part</h2>'); break;
		case '#!b': ` + writes("b") + ` break;
		case '#/seed': ` + writes("seed") + ` break;
		case '#/old': location.hash = '#/a'; ` + writes("a") + `}`)})
	r.cfg.Seeds = append(r.cfg.Seeds, r.cfg.Seeds[0]+"#/seed")
	r.crawl()
	r.expect("kept", "/ /#!b /#/a /#/seed")
	r.expect("redirect", "/#/old")
	r.expect("duplicate", "")
	r.expectText("/#!b", prose("b", 200)[0])
}

func TestPagesShareCodeAndNoStorage(t *testing.T) {
	t.Parallel()
	r := newRenderingRig(t)
	r.set("render.tabs", "1", "render.wait_for", "#app p", "politeness.per_host", "1")
	var posted atomic.Value
	page := text(`<div id=app></div><script src=/app.js></script>`, "Set-Cookie", "token=7")
	site := r.site(routes{
		"/": text(story("front", "/a", "/b", "/c")), "/a": page, "/b": page, "/c": page,
		"/app.js": text(`const seen = localStorage.x || sessionStorage.x || name;
			localStorage.x = sessionStorage.x = name = 1; document.cookie = 'own=1'; fetch('/other');
			fetch('/api?utm_x=1', {method: 'POST', body: location.pathname, headers: {'X-Token': document.cookie}})
				.then(r => r.text()).then(t => app.innerHTML = seen ? '<p>seen' : t)`, "Cache-Control", "no-store", "Content-Type", "text/javascript"),
		"/api?utm_x=1": func(w http.ResponseWriter, req *http.Request) {
			path, _ := io.ReadAll(req.Body)
			posted.Store(req.Header.Get("Cookie") + " | " + req.Header.Get("X-Token"))
			time.Sleep(20 * time.Millisecond)
			fmt.Fprint(w, story(string(path)))
		},
	})
	r.crawl()
	for _, path := range []string{"/a", "/b", "/c"} {
		r.expectText(path, prose(path, 200)[0])
	}
	if got := posted.Load(); got != "token=7; own=1 | token=7; own=1" || len(site.Hits("/app.js")) != 1 || site.Peak() != 1 {
		t.Errorf("got the cookies %q, %d requests for the script, and %d at once", got, len(site.Hits("/app.js")), site.Peak())
	}
}

// untyped returns the address of a server under a name that the user has not typed.
func untyped(url string) string { return strings.Replace(url, "127.0.0.1", "localhost", 1) }

func TestTheBrowserHasNoNetworkOfItsOwn(t *testing.T) {
	t.Parallel()
	r := newRenderingRig(t)
	var reached atomic.Int32
	tcp, err := net.Listen("tcp", "127.0.0.1:0")
	r.check(err)
	defer tcp.Close()
	udp, err := net.ListenPacket("udp", "127.0.0.1:0")
	r.check(err)
	defer udp.Close()
	go func() {
		if conn, err := tcp.Accept(); err == nil {
			reached.Add(1)
			conn.Close()
		}
	}()
	go func() {
		if _, _, err := udp.ReadFrom(make([]byte, 1500)); err == nil {
			reached.Add(1)
		}
	}()
	secret := filepath.Join(t.TempDir(), "secret.js")
	r.check(os.WriteFile(secret, []byte("fetch('/leak')"), 0o600))
	fileURL, _ := weburl.File(secret)
	inner := "http://" + tcp.Addr().String() + "/inner"
	site := r.site(routes{
		"/robots.txt": text("User-agent: *\nDisallow: /private"),
		"/hop":        reply(302, "", "Location", untyped(inner)),
		"/worker.js":  text("fetch('/from-worker'); fetch('"+untyped(inner)+"')", "Content-Type", "text/javascript"),
		"/": shell(writes("front") + fmt.Sprintf(`const [u, typed, stun, file] = [%q, %q, %q, %q];
			const add = (tag, props) => document.body.append(Object.assign(document.createElement(tag), props));
			for (const url of [u, '/hop', '/private']) fetch(url);
			fetch('/delete', {method: 'DELETE'}); navigator.sendBeacon(typed); open(typed); new Worker('/worker.js');
			new WebSocket(typed.replace('http', 'ws')); new EventSource(typed); new SharedWorker('data:text/javascript,fetch("' + u + '")');
			add('img', {src: '/picture'}); add('video', {src: '/film'}); add('iframe', {src: u}); add('script', {src: file});
			add('link', {rel: 'preconnect', href: typed}); add('iframe', {sandbox: 'allow-scripts', srcdoc: '<script>fetch("' + u + '")<\/script>'});
			const peer = new RTCPeerConnection({iceServers: [{urls: 'stun:' + stun}, {urls: 'turn:' + new URL(typed).host + '?transport=tcp', username: 'a', credential: 'b'}]});
			peer.createDataChannel(''); peer.setLocalDescription(); new WebTransport('https://' + stun);`,
			untyped(inner), inner, udp.LocalAddr(), fileURL)),
	})
	r.crawl()
	r.expectReason("/", "kept", "")
	if reached.Load() > 0 {
		t.Error("the browser reached a socket by itself")
	}
	asked := map[string]bool{}
	for _, hit := range site.Hits() {
		asked[hit.Path] = strings.HasPrefix(hit.Header.Get("User-Agent"), "thresh/")
	}
	if got := fmt.Sprint(asked); got != "map[/:true /from-worker:true /hop:true /robots.txt:true /sitemap.xml:true /worker.js:true]" {
		t.Errorf("asked for %s", got)
	}
}

func TestCredentialsStayWithTheirSite(t *testing.T) {
	t.Parallel()
	r := newRenderingRig(t)
	other := testkit.NewSite(t, routes{"/data": text(story("data"), "Access-Control-Allow-Origin", "*")})
	site := r.site(routes{"/": shell("fetch('/own'); fetch('" + untyped(other.URL) + "/data').then(r => r.text()).then(t => app.innerHTML = t)")})
	r.cfg.Scope.Include = []string{site.URL, untyped(other.URL)}
	r.cfg.Fetch.Hosts = []config.Host{{Host: "127.0.0.1", Headers: map[string]string{"Key": "a"}}, {Host: "localhost", Headers: map[string]string{"Key": "b"}}}
	r.crawl()
	r.expectText("/", prose("data", 200)[0])
	if own, foreign := site.Hits("/own")[0].Header.Get("Key"), other.Hits("/data")[0].Header.Get("Key"); own != "a" || foreign != "" {
		t.Errorf("sent %q to the page's site, and %q to another", own, foreign)
	}
}

func TestASlowRenderHoldsUpNoPlainPage(t *testing.T) {
	t.Parallel()
	r := newRenderingRig(t)
	r.set("fetch.workers", "1", "politeness.per_host", "2", "render.timeout", "2m")
	asked, lastCame := make(chan struct{}), make(chan struct{})
	r.site(routes{
		"/": text(story("front", "/app", "/next")), "/app": shell(loadsItsText),
		"/api/app": func(w http.ResponseWriter, _ *http.Request) {
			close(asked)
			<-lastCame
			fmt.Fprint(w, story("app"))
		},
		"/next": func(w http.ResponseWriter, _ *http.Request) {
			<-asked
			fmt.Fprint(w, story("next", "/last"))
		},
		"/last": func(w http.ResponseWriter, _ *http.Request) {
			close(lastCame)
			fmt.Fprint(w, story("last"))
		},
	})
	r.crawl()
	r.expect("kept", "/ /app /last /next")
}

func TestAlwaysRendersPlainPagesAndLeavesNoProfile(t *testing.T) {
	r := newRenderingRig(t)
	temporary, err := os.MkdirTemp("", "") // A longer path would not do for the browser's socket.
	r.check(err)
	defer os.RemoveAll(temporary)
	t.Setenv("TMPDIR", temporary)
	r.check(os.MkdirAll(filepath.Join(temporary, "thresh-browser-killed", "Default"), 0o700))
	r.set("render.mode", "always")
	r.site(routes{"/": text(story("front") + `<script>document.querySelector('p').append(' Added at last.')</script>`)})
	r.crawl()
	r.expectText("/", "Added at last.")
	if left, _ := filepath.Glob(filepath.Join(temporary, "thresh-*")); len(left) > 0 {
		t.Errorf("%q is left", left)
	}
}

func TestAMissingBrowserStopsTheCrawlAtOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.set("render.mode", "auto", "render.browser", filepath.Join(t.TempDir(), "none"))
	site := r.site(routes{})
	r.with(func(c *crawler.Crawler) error {
		_, err := c.Crawl(t.Context(), crawler.CrawlOptions{})
		if bad, ok := errors.AsType[*config.Error](err); !ok || bad.Key != "render.browser" || len(site.Hits()) > 0 {
			t.Errorf("got %v after %d requests", err, len(site.Hits()))
		}
		return nil
	})
}

func TestAFailedDataRequestReplacesNoText(t *testing.T) {
	t.Parallel()
	r := newRenderingRig(t)
	r.set("refresh.grace", "2", "render.wait_for", "#app p", "politeness.retries", "0")
	app := func(onError string) http.HandlerFunc {
		return shell(`Promise.all([fetch('/me?t=' + Date.now()), fetch('/ads')]).then(() => fetch('/api' + location.pathname))
			.then(r => r.ok ? r.text() : '` + onError + `<p>Something went wrong at ' + location.pathname.slice(1)).then(t => app.innerHTML = t)`)
	}
	long := prose("cut", 300)
	site := r.site(routes{
		"/":   text(story("front", "/refused", "/hidden", "/down", "/cut", "/new")),
		"/me": reply(401, ""), "/ads": reply(503, ""),
		"/refused": app(""), "/hidden": app("<meta name=robots content=noindex>"), "/down": app(""), "/cut": app(""), "/new": app(""),
		"/api/refused": text(story("refused")), "/api/hidden": text(story("hidden")), "/api/down": text(story("down")),
		"/api/cut": text(testkit.Page(append(long, "The last words go."))), "/api/new": text(story("old")),
	})
	r.crawl()
	site.Set(routes{
		"/api/refused": reply(403, ""), "/api/hidden": reply(404, ""), "/api/down": reply(500, ""),
		"/api/cut": text(testkit.Page(long)), "/api/new": text(testkit.Page(prose("new", 80))),
	})
	if s := r.crawl(refresh); s.Stale != 3 || s.Refresh.Changed != 2 {
		t.Errorf("%d pages are stale, and %d changed", s.Stale, s.Refresh.Changed)
	}
	r.expectReason("/refused", "kept", "not refreshed: its scripts did not get "+site.URL+"/api/refused: HTTP 403")
	for _, name := range []string{"refused", "hidden", "down"} {
		r.expectText("/"+name, prose(name, 200)[0])
	}
	r.expectText("/new", prose("new", 80)[0])
	for range 2 {
		r.crawl(refresh)
		r.expect("kept", "/ /cut /down /new")
	}
	r.expectReason("/refused", "failed", "HTTP 403")
	r.expectText("/down", prose("down", 200)[0])
}

func TestAFirstCrawlStoresNoErrorMessage(t *testing.T) {
	t.Parallel()
	r := newRenderingRig(t)
	r.set("politeness.retries", "0")
	site := r.site(routes{
		"/":  text(story("front", "/a", "/b")),
		"/a": shell(loadsItsText), "/api/a": reply(503, ""),
		"/b": shell(loadsItsText), "/api/b": reply(500, ""),
	})
	r.crawl()
	r.expect("kept", "/")
	r.expectReason("/a", "failed", "/api/a: HTTP 503")
	r.expectReason("/b", "failed", "/api/b: HTTP 500")

	site.Set(routes{"/api/a": text(story("a")), "/api/b": text("<p>Closed on Sundays.")})
	r.crawl(crawler.CrawlOptions{RetryFailed: true})
	r.expect("kept", "/ /a /b")
	r.expectText("/b", "Closed on Sundays.")
}

func TestAShortPageGrowsThoughARequestFails(t *testing.T) {
	t.Parallel()
	r := newRenderingRig(t)
	r.set("politeness.retries", "0")
	const hours = "<p>The mill shop is open from nine to five on every day but Sunday."
	site := r.site(routes{
		"/": text(story("front", "/a")), "/ads": text(""),
		"/a": shell(`fetch('/ads').then(() => ` + loadsItsText + `)`), "/api/a": text(hours),
	})
	r.crawl()
	site.Set(routes{"/ads": reply(503, ""), "/api/a": text(hours + "<p>Ring the bell.")})
	r.crawl(refresh)
	r.expectText("/a", "Ring the bell.")
}

func TestTheStoreRemembersToRender(t *testing.T) {
	t.Parallel()
	r := newRenderingRig(t)
	adds := func(words string) http.HandlerFunc {
		return text(story("a") + `<script>document.querySelector('p').append(' ` + words + `')</script>`)
	}
	site := r.site(routes{"/": text(story("front", "/a", "/b")), "/a": adds("Added first."), "/b": text(story("b") + "<script></script>")})
	withoutMode := r.cfg
	withoutMode.Render.Mode = "never"
	r.cfg.Render.Mode = "always"
	r.crawl()

	site.Set(routes{"/": text(story("new front", "/a", "/b"))})
	never := &rig{t, config.Default()}
	never.cfg.Store, never.cfg.Politeness = r.cfg.Store, r.cfg.Politeness
	never.set("render.mode", "never", "render.browser", filepath.Join(t.TempDir(), "none"))
	if s := never.crawl(refresh); s.Stale != 1 || s.Refresh.Changed != 1 || s.Refresh.Unchanged != 1 {
		t.Errorf("without a browser, %d pages are stale and the others %+v", s.Stale, s.Refresh)
	}
	r.expectText("/a", "Added first.")

	r.cfg = withoutMode
	site.Set(routes{"/a": adds("Added later.")})
	r.crawl(refresh)
	r.expectText("/a", "Added later.")
	r.cfg.Render.Mode = "auto"
	r.crawl(refresh)
	r.expectText("/a", "Added later.")

	r.cfg = withoutMode
	r.cfg.Render.Browser = never.cfg.Render.Browser
	r.with(func(c *crawler.Crawler) error {
		if _, err := c.Crawl(t.Context(), refresh); err == nil || !strings.Contains(err.Error(), "was crawled with --render auto") {
			t.Errorf("got %v", err)
		}
		return nil
	})
}

func TestALoopOnLeavingFailsNoOtherPage(t *testing.T) {
	t.Parallel()
	r := newRenderingRig(t)
	r.set("render.tabs", "1", "render.timeout", "6s")
	loops := func(event, next string) http.HandlerFunc {
		return shell(writes(event, next) + "addEventListener('" + event + "', () => { for (;;); })")
	}
	r.site(routes{"/": loops("pagehide", "/a"), "/a": loops("unload", "/b"), "/b": loops("beforeunload", "/c"), "/c": shell(writes("c"))})
	r.crawl()
	r.expect("kept", "/ /a /b /c")
}

func TestRepliesThatTheBrowserRefuses(t *testing.T) {
	t.Parallel()
	r := newRenderingRig(t)
	r.set("render.timeout", "6s")
	raw := func(header, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			conn, _, _ := http.NewResponseController(w).Hijack()
			defer conn.Close()
			fmt.Fprintf(conn, "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close\r\n%s\r\n\r\n%s", header, body)
		}
	}
	r.site(routes{
		"/":     text(story("front", "/page", "/data")),
		"/page": raw("Bad Name: 1", "<div id=app></div><script>"+writes("page")+"</script>"),
		"/data": shell(loadsItsText), "/api/data": raw("Bad Name: 1", story("data")),
	})
	r.crawl()
	r.expectReason("/page", "failed", "the browser refused the reply: Invalid header")
	r.expectReason("/data", "empty", "/api/data: the browser refused the reply: Invalid header")
}
