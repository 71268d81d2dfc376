//go:build linux

// Bench reproduces the figures in docs/performance.md, and those on quality. Run it from the repository's root:
//
//	go run ./bench [flags] [NAME…]
//
// It builds thresh, and crawls only servers that it starts on loopback.
package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

var (
	pages   = flag.Int("pages", 1_000_000, "pages in the larger run of scale; millions imports ten times as many")
	manuals = flag.String("manuals", "/usr/share/doc/python3.11/html,/usr/share/doc/postgresql-doc-15/html,/usr/share/doc/sqlite3,/usr/share/doc/git-doc",
		"the folders that speed crawls, each with an index.html")
	writeProfile = flag.Bool("profile", false, "measure nothing, and write cmd/thresh/default.pgo anew")
	scratch      string
)

type benchmark struct {
	name string
	run  func()
}

var benchmarks = []benchmark{
	{name: "speed", run: speed},
	{name: "dedup", run: dedupWithPeers},
	{name: "sync", run: syncManuals},
	{name: "latency", run: latency},
	{name: "render", run: rendering},
	{name: "screens", run: screens},
	{name: "cluster", run: cluster},
	{name: "soak", run: soak},
	{name: "floods", run: floods},
	{name: "products", run: matchProducts},
	{name: "lsi", run: lsi},
	{name: "quality", run: quality},
	{name: "scale", run: scale},
	{name: "millions", run: millions},
	{name: "chart", run: chart},
}

func main() {
	flag.Parse()
	switch flag.Arg(0) { // Bench starts itself as these two programs.
	case "colly":
		followLinks(flag.Args()[1:])
		return
	case "profiled":
		os.Exit(runProfiled(flag.Arg(1), flag.Args()[2:]))
	}
	for _, name := range flag.Args() {
		if !slices.ContainsFunc(benchmarks, func(b benchmark) bool { return b.name == name }) {
			log.Fatalf("there is no benchmark %q", name)
		}
	}
	scratch = must(os.MkdirTemp("", "thresh-bench-"))
	defer os.RemoveAll(scratch)
	if *writeProfile {
		profile()
		return
	}
	build()
	for _, b := range benchmarks {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), b.name) {
			fmt.Printf("\n%s\n", b.name)
			b.run()
		}
	}
}

// check ends a benchmark that cannot go on. The panic lets servers be stopped and files removed.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// process is a measured command.
type process struct {
	*exec.Cmd
	out, log  bytes.Buffer
	began     time.Time
	wall, cpu time.Duration
	peakMB    int
}

func start(program string, args ...string) *process {
	p := &process{Cmd: exec.Command(program, args...), began: time.Now()}
	p.Stdout, p.Stderr = &p.out, &p.log
	check(p.Start())
	return p
}

// build makes the program that [thresh] runs.
func build(flags ...string) {
	const program = "github.com/thresh/thresh/cmd/thresh"
	start("go", slices.Concat([]string{"build", "-o", scratch}, flags, []string{program})...).wait()
}

func thresh(args ...string) *process { return start(filepath.Join(scratch, "thresh"), args...) }

// wait waits for one of the exit codes, or else 0. It samples the peak memory, since the figure
// that the kernel gives at the end includes this process's own.
func (p *process) wait(codes ...int) *process {
	done := make(chan error)
	go func() { done <- p.Wait() }()
	tick := time.Tick(20 * time.Millisecond)
	for {
		select {
		case <-tick:
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid)) // it may just have ended
			if _, rest, ok := strings.Cut(string(status), "VmHWM:"); ok {
				p.peakMB = must(strconv.Atoi(strings.Fields(rest)[0])) >> 10
			}
		case err := <-done:
			if !slices.Contains(append(codes, 0), p.ProcessState.ExitCode()) {
				panic(fmt.Sprintf("%.200s: %v: %s", strings.Join(p.Args, " "), err, p.log.String()))
			}
			p.wall = time.Since(p.began)
			p.cpu = p.ProcessState.UserTime() + p.ProcessState.SystemTime()
			return p
		}
	}
}

func (p *process) String() string {
	return fmt.Sprintf("%.2f s CPU, %.2f s wall, %d MB", p.cpu.Seconds(), p.wall.Seconds(), p.peakMB)
}

// freshStore returns the flag for an empty store, and removes the one before it.
func freshStore() string {
	dir := filepath.Join(scratch, "store")
	check(os.RemoveAll(dir))
	return "--data=" + dir
}

type counts struct{ Kept, Duplicate, Failed int }

func status(store string) (c counts) {
	check(json.Unmarshal(thresh("status", store, "--format=jsonl").wait().out.Bytes(), &c))
	return c
}

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }
