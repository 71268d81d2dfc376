package export_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/export"
	"github.com/thresh/thresh/internal/export/engine"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/testkit"
)

// rig is a store, and an index behind a proxy that can fail.
type rig struct {
	*testing.T
	cfg     config.Config
	server  string
	faults  atomic.Int32 // how many requests are yet to get a 429 or 503
	refused []string     // URLs, by the last sync
}

func (r *rig) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) call(method, path, body string) (reply []byte) {
	r.Helper()
	req, err := http.NewRequestWithContext(r.Context(), method, r.server+path, strings.NewReader(body))
	r.check(err)
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Authorization", "Bearer "+testkit.SearchKey)
	res, err := http.DefaultClient.Do(req)
	r.check(err)
	defer res.Body.Close()
	reply, err = io.ReadAll(res.Body)
	r.check(err)
	return reply
}

func (r *rig) isMeilisearch() bool { return r.cfg.Sync.Engine == "meilisearch" }

// load imports a record for each name, with a title and fields whose types differ from one to the next.
func (r *rig) load(edition int, names ...string) {
	var lines strings.Builder
	for i, name := range names {
		fmt.Fprintf(&lines, `{"url": "http://h/%s", "title": %q, "size": %s, "text": %q}`+"\n",
			name, []string{"2024-01-05", name}[min(i, 1)], []string{`1`, `"large"`, `{"a": 1}`}[i%3],
			strings.Join(testkit.Prose(fmt.Sprint(name, edition), 40), " "))
	}
	r.importLines(lines.String())
}

func (r *rig) importLines(lines string) {
	file := filepath.Join(r.TempDir(), "in.jsonl")
	r.check(os.WriteFile(file, []byte(lines), 0o600))
	c, err := crawler.Open(r.Context(), r.cfg, crawler.Options{})
	r.check(err)
	_, err = c.Import(r.Context(), []string{file}, crawler.ImportOptions{})
	r.check(errors.Join(err, c.Close()))
}

func (r *rig) sync(ctx context.Context, run export.Sync) (export.Synced, error) {
	log := slog.New(slog.DiscardHandler)
	s, err := settings.Open(ctx, &r.cfg, settings.Read, log)
	r.check(err)
	defer s.Close()
	run.Config, r.refused = &r.cfg, nil
	run.OnRefusal = func(refusal engine.Refusal) { r.refused = append(r.refused, refusal.URL) }
	if run.Progress == nil {
		run.Progress = func(export.Synced) {}
	}
	run.Index, err = engine.Open(&r.cfg, log)
	r.check(err)
	return run.Run(ctx, s)
}

// night syncs, and compares the counts and then the index with the export.
func (r *rig) night(name string, want export.Synced) {
	r.Helper()
	if got, err := r.sync(r.Context(), export.Sync{}); err != nil || got != want {
		r.Fatalf("%s: got %+v, %v", name, got, err)
	}
	c, err := crawler.Open(r.Context(), r.cfg, crawler.Options{ReadOnly: true})
	r.check(err)
	defer c.Close()
	exported := map[string]string{}
	for p, err := range c.Passages(r.Context()) {
		if r.check(err); len(r.refused) == 0 || p.URL != r.refused[0] {
			exported[p.ID] = p.Text
		}
	}
	if indexed := r.indexed(); !maps.Equal(indexed, exported) {
		r.Fatalf("%s: the index has %d documents, and the export %d", name, len(indexed), len(exported))
	}
}

func (r *rig) indexed() map[string]string {
	type row struct{ ID, Text string }
	var reply struct {
		Results []row
		Hits    struct {
			Hits []struct {
				Source row `json:"_source"`
			}
		}
	}
	path := map[bool]string{true: "/indexes/docs/documents?limit=1000", false: "/docs/_search?size=1000"}[r.isMeilisearch()]
	r.check(json.Unmarshal(r.call(http.MethodGet, path, ""), &reply))
	for _, hit := range reply.Hits.Hits {
		reply.Results = append(reply.Results, hit.Source)
	}
	texts := map[string]string{}
	for _, row := range reply.Results {
		texts[row.ID] = row.Text
	}
	return texts
}

func (r *rig) expectRefusal(why string) {
	r.Helper()
	if _, err := r.sync(r.Context(), export.Sync{}); err == nil || !strings.Contains(err.Error(), why) {
		r.Errorf("got %v, want %q", err, why)
	}
}

func newRig(t *testing.T, name string) *rig {
	server, err := testkit.StartSearchEngine(name, true)
	if errors.Is(err, exec.ErrNotFound) {
		testkit.Skip(t, err.Error())
	}
	r := &rig{T: t, cfg: config.Default()}
	r.check(err)
	t.Cleanup(server.Close)
	target, err := url.Parse(server.URL)
	r.check(err)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if left := r.faults.Add(-1); left >= 0 {
			w.WriteHeader([]int{429, 503}[left%2])
			return
		}
		httputil.NewSingleHostReverseProxy(target).ServeHTTP(w, req)
	}))
	t.Cleanup(proxy.Close)
	r.server = server.URL
	r.cfg.Store.Data = filepath.Join(t.TempDir(), "data")
	r.cfg.Politeness.RetryDelay = time.Millisecond
	r.cfg.Sync = config.Sync{Engine: name, URL: proxy.URL, Index: "docs", KeyEnv: "SEARCH_KEY", Unit: "passages"}
	return r
}

func TestAnIndexFollowsTheStore(t *testing.T) {
	t.Setenv("SEARCH_KEY", testkit.SearchKey)
	for _, name := range []string{"meilisearch", "opensearch"} {
		t.Run(name, func(t *testing.T) { newRig(t, name).nights() })
	}
}

func (r *rig) nights() {
	index := map[bool]string{true: "/indexes/docs", false: "/docs"}[r.isMeilisearch()]
	r.load(0, "a", "b", "c", "d")
	if got, err := r.sync(r.Context(), export.Sync{DryRun: true}); err != nil || got.Sent != 4 || len(r.indexed()) > 0 {
		r.Errorf("a dry run gave %+v, %v", got, err)
	}
	r.night("first", export.Synced{Sent: 4})
	r.night("quiet", export.Synced{Unchanged: 4})

	r.load(1, "a")
	r.faults.Store(engine.Retries + 1)
	r.expectRefusal("HTTP 429")
	r.faults.Store(engine.Retries)
	r.night("busy", export.Synced{Sent: 1, Deleted: 1, Unchanged: 3})

	r.load(2, "a")
	ctx, kill := context.WithCancel(r.Context())
	if _, err := r.sync(ctx, export.Sync{Progress: func(n export.Synced) {
		if n.Sent > 0 {
			kill()
		}
	}}); !errors.Is(err, context.Canceled) {
		r.Errorf("a killed run gave %v", err)
	}
	kill()
	r.night("after a kill", export.Synced{Deleted: 1, Unchanged: 4})

	r.call(http.MethodDelete, index, "")
	r.night("wiped", export.Synced{Sent: 4})

	r.check(os.RemoveAll(r.cfg.Store.Data))
	r.load(0, "e", "f")
	r.night("made anew", export.Synced{Sent: 2, Deleted: 4})

	r.importLines(fmt.Sprintf(`{"url": "http://h/huge", "text": "Rye", "blob": %q}`, strings.Repeat("x", 1<<20)))
	r.load(0, "g")
	if r.night("too large", export.Synced{Sent: 1, Unchanged: 2, Refused: 1}); fmt.Sprint(r.refused) != "[http://h/huge]" {
		r.Errorf("%q were refused", r.refused)
	}

	r.cfg.Store.Data += "2"
	r.load(0, "x")
	r.expectRefusal("another store")
	r.load(0, "g")
	r.night("moved", export.Synced{Sent: 2, Deleted: 2})

	r.cfg.Sync.Unit = "pages"
	if got, err := r.sync(r.Context(), export.Sync{}); err != nil || got != (export.Synced{Sent: 2, Deleted: 2}) {
		r.Errorf("pages gave %+v, %v", got, err)
	}
	r.call(http.MethodPost, index+map[bool]string{true: "/documents", false: "/_doc"}[r.isMeilisearch()], `{"id": "1"}`)
	r.expectRefusal("did not put there")
}
