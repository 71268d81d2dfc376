//go:build unix

package main

import (
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/testkit"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console(\n.*?)```")
	portToServe  = regexp.MustCompile(`(?:--port |127\.0\.0\.1:)(\d+).*&\n`)
	duration     = regexp.MustCompile(` in [\d.]+m?s\b`)
)

// TestGuides runs the commands of each guide, and expects the output that it shows. There, "…" stands for any text.
func TestGuides(t *testing.T) {
	t.Parallel()
	guides, _ := filepath.Glob("../../docs/guides/*.md")
	if len(guides) == 0 {
		t.Fatal("there are no guides")
	}
	for _, path := range guides {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			for _, block := range consoleBlock.FindAllStringSubmatch(onFreePorts(t, readFile(t, path)), -1) {
				for _, step := range strings.Split(block[1], "\n$ ")[1:] {
					command, shown, _ := strings.Cut(step, "\n")
					follow(t, dir, command, shown)
				}
			}
		})
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func onFreePorts(t *testing.T, guide string) string {
	t.Helper()
	var oldNew []string
	for _, served := range portToServe.FindAllStringSubmatch(guide, -1) {
		port, err := testkit.FreePort()
		if err != nil {
			t.Fatal(err)
		}
		oldNew = append(oldNew, served[1], strconv.Itoa(port))
	}
	return strings.NewReplacer(oldNew...).Replace(guide)
}

// follow runs one command. A server runs until the test ends.
func follow(t *testing.T, dir, command, shown string) {
	t.Helper()
	if _, err := exec.LookPath(strings.Fields(command)[0]); errors.Is(err, exec.ErrNotFound) {
		testkit.Skip(t, err.Error())
	}
	if served := portToServe.FindStringSubmatch(command + "\n"); served != nil {
		serveInBackground(t, dir, strings.TrimSuffix(command, "&"), served[1])
		return
	}
	cmd := exec.CommandContext(t.Context(), "sh", "-c", command)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	wanted := regexp.MustCompile(" ?… ?").ReplaceAllString(regexp.QuoteMeta(plain(shown)), ".*")
	if err != nil || !regexp.MustCompile("^"+wanted+"$").MatchString(plain(string(output))) {
		t.Fatalf("$ %s\ngives (error: %v)\n%s\nand the guide shows\n%s", command, err, output, shown)
	}
}

// plain leaves out what differs from run to run: times, and the widths of columns.
func plain(output string) string {
	return strings.Join(strings.Fields(duration.ReplaceAllString(output, "")), " ")
}

func serveInBackground(t *testing.T, dir, command, port string) {
	t.Helper()
	server := exec.CommandContext(t.Context(), "sh", "-c", "exec "+command)
	server.Dir = dir
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // It ends by being killed.
	testkit.Eventually(t, command, func() bool {
		conn, err := net.Dial("tcp", "127.0.0.1:"+port)
		return err == nil && conn.Close() == nil
	})
}

var (
	markdownLink = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`) // without a scheme
	heading      = regexp.MustCompile(`(?m)^#+ (.+)`)
	notInAnchor  = regexp.MustCompile(`[^\w -]`)
)

func TestLinksOfTheManual(t *testing.T) {
	t.Parallel()
	for _, folder := range []string{"../..", "../../docs", "../../docs/guides"} {
		pages, _ := filepath.Glob(folder + "/*.md")
		for _, page := range pages {
			for _, link := range markdownLink.FindAllStringSubmatch(readFile(t, page), -1) {
				target := page
				if link[1] != "" {
					target = filepath.Join(folder, link[1])
				}
				if _, err := os.Stat(target); err != nil || link[2] != "" && !hasAnchor(readFile(t, target), link[2]) {
					t.Errorf("%s: %s leads nowhere", page, link[0][1:])
				}
			}
		}
	}
}

// hasAnchor names headings as GitHub does.
func hasAnchor(page, anchor string) bool {
	for _, h := range heading.FindAllStringSubmatch(page, -1) {
		if strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == anchor {
			return true
		}
	}
	return false
}
