package testkit

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// ErrNoPostgres means that PostgreSQL's server programs are not installed.
var ErrNoPostgres = errors.New("PostgreSQL's initdb is not installed")

// Postgres is a scratch server on loopback.
type Postgres struct {
	URL               string
	bin, dir, options string
}

// StartPostgres starts a server with extra options such as "-c fsync=off".
func StartPostgres(options string) (*Postgres, error) {
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // the pattern is sound
	if path, err := exec.LookPath("initdb"); err == nil {
		found = append(found, path)
	}
	if len(found) == 0 {
		return nil, ErrNoPostgres
	}
	port, err := FreePort()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "thresh-pg-")
	if err != nil {
		return nil, err
	}
	p := &Postgres{
		URL:     fmt.Sprintf("postgres://postgres@127.0.0.1:%d/postgres?sslmode=disable", port),
		bin:     filepath.Dir(found[len(found)-1]),
		dir:     dir,
		options: fmt.Sprintf("-h 127.0.0.1 -p %d -k %s %s", port, dir, options),
	}
	if os.Geteuid() == 0 {
		if err := exec.Command("chown", "nobody", dir).Run(); err != nil {
			return p, err
		}
	}
	if err := p.run("initdb", "-A", "trust", "-U", "postgres", "-E", "UTF8", "--no-locale", "--no-sync"); err != nil {
		return p, err
	}
	return p, p.Start()
}

// FreePort returns a port of loopback on which nothing listens.
func FreePort() (int, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	port := listener.Addr().(*net.TCPAddr).Port
	return port, listener.Close()
}

// NewPostgres starts a server for one test, which is skipped where there is none. A test that
// does not crash its server takes a [Database].
func NewPostgres(t testing.TB) *Postgres {
	t.Helper()
	p, err := StartPostgres("-c fsync=off")
	if errors.Is(err, ErrNoPostgres) {
		Skip(t, err.Error())
	} else if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := p.Close(); err != nil {
			t.Error(err)
		}
	})
	return p
}

func (p *Postgres) run(program string, args ...string) error {
	args = append([]string{filepath.Join(p.bin, program), "-D", p.dir}, args...)
	if os.Geteuid() == 0 { // the server refuses to run as root
		args = append([]string{"setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"}, args...)
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = p.dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", program, err, out)
	}
	return nil
}

// Start starts the server again after [Postgres.Crash].
func (p *Postgres) Start() error {
	return p.run("pg_ctl", "start", "-w", "-l", filepath.Join(p.dir, "log"), "-o", p.options)
}

// Crash stops the server without a shutdown.
func (p *Postgres) Crash() error { return p.run("pg_ctl", "stop", "-w", "-m", "immediate") }

// Dir returns the server's data folder.
func (p *Postgres) Dir() string { return p.dir }

// Close stops the server and removes its data.
func (p *Postgres) Close() error { return errors.Join(p.Crash(), os.RemoveAll(p.dir)) }
