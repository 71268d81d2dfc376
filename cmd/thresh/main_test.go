package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/thresh/thresh/internal/testkit"
	"github.com/thresh/thresh/internal/ui/demo"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"thresh": main}) }

// The scripts have the demo site at $SITE, one with hostile text at $HOSTILE, and their own files at $FILES.
func TestScripts(t *testing.T) {
	t.Parallel()
	site := httptest.NewServer(demo.Site())
	t.Cleanup(site.Close)
	page := testkit.Text("<title>=1+1 \x1b[2J\u009b2J &lt;script&gt;alert(1)&lt;/script&gt;</title><p>@SUM(A1) walrus \x1b]0;x\a</p>")
	hostile := testkit.NewSite(t, testkit.Routes{"/a": page, "/copy": page})
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			files := httptest.NewServer(http.FileServer(http.Dir(env.WorkDir)))
			env.Defer(files.Close)
			env.Vars = append(env.Vars, "SITE="+site.URL, "HOSTILE="+hostile.URL, "FILES="+files.URL)
			env.Vars = append(env.Vars, "GORACE=atexit_sleep_ms=0", "TMPDIR="+os.TempDir())
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "expand": expand, "noteseq": noteSeq},
	})
}

// exits runs a command that must end with the given code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := err.(interface{ ExitCode() int }); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

// noteSeq sets $SEQ to the point that the last export has logged.
func noteSeq(ts *testscript.TestScript, _ bool, _ []string) {
	_, rest, _ := strings.Cut(ts.ReadFile("stderr"), "--since ")
	ts.Setenv("SEQ", strings.Fields(rest)[0])
}

// expand replaces the variables in files.
func expand(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		ts.Check(os.WriteFile(ts.MkAbs(file), []byte(os.Expand(ts.ReadFile(file), ts.Getenv)), 0o600))
	}
}
