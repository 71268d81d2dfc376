//go:build unix

package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/thresh/thresh/internal/testkit"
)

type process struct {
	*exec.Cmd
	t   *testing.T
	log string
}

func start(t *testing.T, args ...string) *process {
	t.Helper()
	p := &process{exec.CommandContext(t.Context(), "thresh", args...), t, filepath.Join(t.TempDir(), "log")}
	log, err := os.Create(p.log)
	if err == nil {
		defer log.Close()
		p.Stdout, p.Stderr = log, log
		err = p.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *process) output() []byte {
	text, _ := os.ReadFile(p.log)
	return text
}

// says waits until the output matches a pattern, and returns the match.
func (p *process) says(pattern string) string {
	p.t.Helper()
	wanted := regexp.MustCompile(pattern)
	testkit.Eventually(p.t, pattern, func() bool { return wanted.Match(p.output()) })
	return string(wanted.Find(p.output()))
}

func (p *process) signal(s syscall.Signal) {
	if err := p.Process.Signal(s); err != nil {
		p.t.Fatalf("%v: %s", err, p.output())
	}
}

// ends waits for an exit code, which is -1 for a signal.
func (p *process) ends(code int) string {
	p.t.Helper()
	if err := p.Wait(); p.ProcessState.ExitCode() != code {
		p.t.Fatalf("%v: got %v, want %d: %s", p.Args, err, code, p.output())
	}
	return string(p.output())
}

func get(t *testing.T, url string) string {
	t.Helper()
	res, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer res.Body.Close()
	body, err := io.ReadAll(res.Body)
	if err != nil || res.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s, %v: %s", url, res.Status, err, body)
	}
	return string(body)
}

func expectStore(t *testing.T, where []string, kept, duplicates int) {
	t.Helper()
	start(t, append(where, "verify")...).ends(0)
	status := start(t, append(where, "status", "--format", "jsonl")...).ends(0)
	if want := fmt.Sprintf(`"queued":0,"kept":%d,"duplicate":%d,`, kept, duplicates); !strings.Contains(status, want) || !strings.Contains(status, `"settled":true`) {
		t.Errorf("got %s, want %s", status, want)
	}
}

func requests(sites ...*testkit.Site) (n int) {
	for _, site := range sites {
		n += len(site.Hits())
	}
	return n
}

func reach(t *testing.T, n int, sites ...*testkit.Site) {
	t.Helper()
	testkit.Eventually(t, fmt.Sprint(n, " requests"), func() bool { return requests(sites...) >= n })
}

func TestKilledCrawlResumes(t *testing.T) {
	t.Parallel()
	site, where := testkit.NewSite(t, testkit.Tree(500, 20*time.Millisecond)), []string{"--data", t.TempDir()}
	crawl := slices.Concat(where, []string{"crawl", "--delay", "0", "--per-host", "4", site.URL})
	for _, flags := range [][]string{nil, {"--refresh"}} {
		before := requests(site)
		for i, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGINT, syscall.SIGKILL} {
			p := start(t, append(crawl, flags...)...)
			reach(t, before+100*(i+1), site)
			p.signal(signal)
			p.ends(map[syscall.Signal]int{syscall.SIGKILL: -1, syscall.SIGINT: 130}[signal])
			start(t, append(where, "verify")...).ends(0)
		}
		start(t, append(crawl, flags...)...).ends(0)
		if expectStore(t, where, 400, 100); requests(site)-before > 750 || requests(site)-before < 500 {
			t.Errorf("%v: %d requests for 500 pages", flags, requests(site)-before)
		}
	}
}

func TestMetricsAndListingsDuringACrawl(t *testing.T) {
	t.Parallel()
	routes, dir := testkit.Tree(7, 0), t.TempDir()
	routes["/p6"] = func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
	site := testkit.NewSite(t, routes)
	p := start(t, "crawl", "--data", dir, "--delay", "0", "--metrics", "127.0.0.1:0", site.URL)
	reach(t, 9, site)
	testkit.Eventually(t, "the metrics", func() bool {
		body := get(t, p.says(`http://\S+/metrics`))
		return strings.Contains(body, "thresh_fetched_total 6\n") && strings.Contains(body, `thresh_urls{state="duplicate"} 1`)
	})
	if status := start(t, "status", "--data", dir).ends(0); !strings.Contains(status, "1 host, 6 fetched") {
		t.Errorf("got %s", status)
	}
	p.signal(syscall.SIGINT)
	p.ends(130)
}

// cluster is three workers, started at once on an empty database, on mirrors of one site.
type cluster struct {
	db      *testkit.Postgres
	where   []string
	sites   []*testkit.Site
	workers []*process
	hurry   chan struct{} // the sites are slow until it is closed
}

func newCluster(t *testing.T) *cluster {
	c := &cluster{db: testkit.NewPostgres(t), hurry: make(chan struct{})}
	c.where = []string{"--db", strings.Replace(c.db.URL, "postgres@", "postgres:hunter2@", 1)}
	crawl := slices.Concat(c.where, []string{"crawl", "--delay", "0", "--set", "frontier.lease=4s"})
	for range 6 {
		routes := testkit.Tree(100, 0)
		for path, page := range routes {
			routes[path] = func(w http.ResponseWriter, r *http.Request) {
				select {
				case <-time.After(time.Second):
				case <-r.Context().Done():
				case <-c.hurry:
				}
				page(w, r)
			}
		}
		site := testkit.NewSite(t, routes)
		c.sites, crawl = append(c.sites, site), append(crawl, site.URL)
	}
	for range 3 {
		c.workers = append(c.workers, start(t, crawl...))
	}
	reach(t, 24, c.sites...)
	testkit.Eventually(t, "each worker to have its share", func() bool {
		return strings.Count(start(t, append(c.where, "status")...).ends(0), ": 2 hosts") == 3
	})
	return c
}

func (c *cluster) finish(t *testing.T, workers ...*process) (logs string) {
	t.Helper()
	for _, w := range workers {
		logs += w.ends(0)
	}
	if expectStore(t, c.where, 80, 520); strings.Contains(logs, "hunter2") || requests(c.sites...) > 900 {
		t.Errorf("%d requests: %s", requests(c.sites...), logs)
	}
	return logs
}

func TestAKilledWorkersHostsPassToTheOthers(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	c.workers[0].signal(syscall.SIGKILL)
	c.workers[0].ends(-1)
	close(c.hurry)
	if log := start(t, append(c.where, "crawl", "--threshold", "0.9")...).ends(2); !strings.Contains(log, "dedup.threshold") {
		t.Errorf("another threshold gave %s", log)
	}
	c.finish(t, c.workers[1:]...)
	for _, site := range c.sites {
		if site.Peak() > 2 {
			t.Errorf("%d requests at once on one host", site.Peak())
		}
	}
}

func TestAFrozenWorkersLateWritesAreRefused(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	c.workers[0].signal(syscall.SIGSTOP)
	close(c.hurry)
	c.finish(t, c.workers[1:]...)
	before := requests(c.sites...)
	c.workers[0].signal(syscall.SIGCONT)
	// A request that was being sent at the moment of the freeze may still arrive.
	if log := c.finish(t, c.workers[0]); !regexp.MustCompile("joining again|waiting for the database").MatchString(log) || requests(c.sites...) > before+4 {
		t.Errorf("%d late requests: %s", requests(c.sites...)-before, log)
	}
}

func TestADatabaseRestartIsWaitedOut(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	if err := c.db.Crash(); err != nil {
		t.Fatal(err)
	}
	for _, w := range c.workers {
		w.says("waiting for the database")
	}
	close(c.hurry)
	if err := c.db.Start(); err != nil {
		t.Fatal(err)
	}
	c.finish(t, c.workers...)
}
