package testkit

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// SearchKey is the key that Meilisearch is started with.
const SearchKey = "a-key-of-sixteen-bytes"

// SearchEngine is a server of Meilisearch or OpenSearch.
type SearchEngine struct {
	URL string

	cmd   *exec.Cmd
	dir   string
	ended chan struct{}
}

// StartSearchEngine starts the program of that name, which takes requests of up to 1 MiB where it is small.
// The error is [exec.ErrNotFound] where there is none.
func StartSearchEngine(name string, isSmall bool) (*SearchEngine, error) {
	program, err := exec.LookPath(name)
	if err != nil {
		return nil, err
	}
	port, err := FreePort()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "thresh-"+name)
	if err != nil {
		return nil, err
	}
	largest := map[bool]int{false: 100 << 20, true: 1 << 20}[isSmall]
	e := &SearchEngine{URL: fmt.Sprint("http://127.0.0.1:", port), dir: dir}
	e.cmd = exec.Command(program, "--no-analytics", "--master-key", SearchKey,
		fmt.Sprint("--http-addr=127.0.0.1:", port), fmt.Sprint("--http-payload-size-limit=", largest))
	if name == "opensearch" {
		err = e.prepareOpenSearch(program, port, largest)
	}
	if err == nil {
		err = e.start()
	}
	if err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// prepareOpenSearch gives it a home of its own, since it writes there.
func (e *SearchEngine) prepareOpenSearch(program string, port, largest int) error {
	installed, err := filepath.EvalSymlinks(program)
	if err != nil {
		return err
	}
	const script = `cp -R "$0/bin" "$0/config" . && mkdir logs plugins && ln -s "$0/lib" "$0/modules" "$0/agent" . && exec bin/opensearch "$@"`
	args := []string{"sh", "-c", script, filepath.Dir(filepath.Dir(installed)),
		"-Ediscovery.type=single-node", "-Enetwork.host=127.0.0.1", "-Ecluster.routing.allocation.disk.threshold_enabled=false",
		fmt.Sprint("-Ehttp.port=", port), fmt.Sprint("-Ehttp.max_content_length=", largest, "b")}
	if os.Geteuid() == 0 { // the server refuses to run as root
		args = append([]string{"setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"}, args...)
	}
	e.cmd = exec.Command(args[0], args[1:]...)
	e.cmd.Env = append(os.Environ(), "OPENSEARCH_TMPDIR="+e.dir, "OPENSEARCH_JAVA_OPTS=-Xms512m -Xmx512m -XX:TieredStopAtLevel=1",
		"OPENSEARCH_JAVA_HOME="+cmp.Or(os.Getenv("JAVA_HOME"), filepath.Dir(filepath.Dir(program)))) // as conda installs it
	if os.Geteuid() == 0 {
		return exec.Command("chown", "nobody", e.dir).Run()
	}
	return nil
}

func (e *SearchEngine) start() error {
	var output bytes.Buffer
	e.cmd.Dir, e.cmd.Stdout, e.cmd.Stderr, e.cmd.WaitDelay = e.dir, &output, &output, time.Second
	if err := e.cmd.Start(); err != nil {
		return err
	}
	e.ended = make(chan struct{})
	go func() {
		_ = e.cmd.Wait() // It ends by being killed.
		close(e.ended)
	}()
	for {
		if res, err := http.Get(e.URL); err == nil {
			return res.Body.Close()
		}
		select {
		case <-e.ended:
			return fmt.Errorf("%s has ended: %s", e.cmd, &output)
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// Close ends the server, and removes its files.
func (e *SearchEngine) Close() {
	if e.ended != nil {
		_ = e.cmd.Process.Kill() // It may have ended.
		<-e.ended
	}
	_ = os.RemoveAll(e.dir)
}
