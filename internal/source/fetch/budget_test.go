package fetch

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/andybalholm/brotli"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/testkit"
)

func upTo(limit int64, url string) Request {
	return Request{URL: url, Trusted: true, KeepRaw: true, Limit: func(string, []byte) (int64, error) { return limit, nil }}
}

func noise(size int) string {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return string(data)
}

func brotliOf(text string) string {
	var out bytes.Buffer
	w := brotli.NewWriterLevel(&out, 1)
	_, _ = io.WriteString(w, text)
	w.Close()
	return out.String()
}

func (b *budget) isFree() bool {
	free := b.bodies.TryAcquire(budgetSize)
	if free {
		b.bodies.Release(budgetSize)
	}
	return free
}

func TestOnlyLargeBodiesHoldAShare(t *testing.T) {
	large, spaces := noise(3*smallBody), strings.Repeat(" ", 3*smallBody)
	for _, c := range []struct {
		name, coding, sent, want string
		holds                    bool
	}{
		{"small", "", large[:smallBody], large[:smallBody], false},
		{"large", "", large, large, true},
		{"gzip", "gzip", testkit.Gzip(large), large, true},
		{"brotli", "br", brotliOf(large), large, true},
		{"bomb", "gzip", testkit.Gzip(spaces), spaces, true},
		{"gzip file", "", testkit.Gzip(spaces), testkit.Gzip(spaces), true},
	} {
		site := testkit.NewSite(t, testkit.Routes{"/": testkit.Text(c.sent, "Content-Encoding", c.coding)})
		fetcher := newFetcher(t, config.Default().Fetch)
		res := fetcher.Fetch(t.Context(), upTo(3*smallBody, site.URL+"/"))
		if res.Err != nil || string(res.Body) != c.want || string(res.Raw) != c.sent {
			t.Errorf("%s: got %d bytes, %d raw, %v", c.name, len(res.Body), len(res.Raw), res.Err)
		}
		if fetcher.budget.isFree() == c.holds {
			t.Fatalf("%s: holds a share: %v", c.name, !c.holds)
		}
		if c.holds {
			res.Release()
		}
		if !fetcher.budget.isFree() {
			t.Errorf("%s: its share is still taken", c.name)
		}
	}
}

func TestASlowHostHoldsNothing(t *testing.T) {
	sent := make(chan struct{})
	site := testkit.NewSite(t, testkit.Routes{"/": func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write(make([]byte, 24*smallBody)) // more than the sockets' buffers take
		close(sent)
		<-r.Context().Done()
	}})
	fetcher := newFetcher(t, config.Default().Fetch)
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan *model.Response)
	go func() { done <- fetcher.Fetch(ctx, upTo(budgetSize, site.URL+"/")) }()
	<-sent
	if !fetcher.budget.isFree() {
		t.Error("an unfinished body holds a share")
	}
	cancel()
	<-done
}

func TestAShareEndsWithItsContext(t *testing.T) {
	b := newBudget()
	ctx, cancel := context.WithCancel(t.Context())
	release, err := b.share(ctx, 2*budgetSize)
	if err != nil {
		t.Fatal(err)
	}
	cancel()
	if _, err := b.share(t.Context(), budgetSize); err != nil {
		t.Fatal(err)
	}
	release()
	if b.isFree() {
		t.Error("a share was freed twice")
	}
}

func TestWaitingForAWindowIsNotTheHostsTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		body := &pageBody{request: upTo(100, ""), budget: newBudget(), encoding: "br"}
		body.budget.windows.TryAcquire(maxWindows)
		time.AfterFunc(time.Hour, func() { body.budget.windows.Release(maxWindows) })
		start := time.Now()
		ctx, clock, cancel := withStopwatch(t.Context(), time.Second)
		defer cancel()
		err := body.receive(t.Context(), strings.NewReader(brotliOf("hello")), clock)
		<-ctx.Done()
		if err != nil || time.Since(start) != time.Hour+time.Second || !errors.Is(context.Cause(ctx), context.DeadlineExceeded) {
			t.Errorf("got %v, and %v after %v", err, context.Cause(ctx), time.Since(start))
		}
	})
}

func TestASpoolNeedsNoTemporaryFolderAndLeavesNoFile(t *testing.T) {
	want, folder := noise(2*smallBody), t.TempDir()
	for _, temporary := range []string{folder, filepath.Join(folder, "missing")} {
		t.Setenv("TMPDIR", temporary)
		var s spool
		end := s.fill(strings.NewReader(want), 3*smallBody)
		got, err := s.bytes()
		s.close()
		left, _ := os.ReadDir(folder)
		if !errors.Is(end, io.EOF) || err != nil || string(got) != want || len(left) > 0 {
			t.Errorf("%s: got %d bytes, %v, %v, and the files %v", temporary, len(got), end, err, left)
		}
	}
}

// FuzzReceive checks that receiving allocates by the bytes sent, and not by what they unpack to.
func FuzzReceive(f *testing.F) {
	spaces := strings.Repeat(" ", 40<<20)
	f.Add(testkit.Gzip(spaces), "gzip")
	f.Add(brotliOf(spaces), "br")
	f.Add(testkit.Gzip(testkit.Gzip("hello")), "gzip,gzip")
	f.Fuzz(func(t *testing.T, sent, encoding string) {
		body := &pageBody{request: upTo(32<<20, ""), budget: newBudget(), encoding: encoding}
		defer body.wire.close()
		_, clock, cancel := withStopwatch(t.Context(), time.Hour)
		defer cancel()
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := body.receive(t.Context(), strings.NewReader(sent), clock)
		runtime.ReadMemStats(&after)
		allowed := 8*smallBody + 200*int64(len(sent)) + windowsFor(encoding)*(40<<20)
		if used := int64(after.TotalAlloc - before.TotalAlloc); used > allowed {
			t.Errorf("%d bytes allocated for %d", used, len(sent))
		}
		if body.size > body.limit && reason.Of(err).Code() != reason.BodyTooLarge {
			t.Errorf("got %v for %d bytes", err, body.size)
		}
	})
}
