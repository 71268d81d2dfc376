package cli

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/dustin/go-humanize/english"
	"github.com/mattn/go-runewidth"
	"golang.org/x/term"
)

// console writes plain log lines, and on a terminal keeps a line of progress below them.
type console struct {
	mu     sync.Mutex
	out    *os.File
	live   bool
	status string
}

func newConsole(out *os.File) *console {
	return &console{out: out, live: widthOf(out) > 0 && os.Getenv("TERM") != "dumb"}
}

// widthOf returns the columns of a terminal, or 0 for any other file.
func widthOf(f *os.File) int {
	width, _, err := term.GetSize(int(f.Fd()))
	if err != nil {
		return 0
	}
	return width
}

func (c *console) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelInfo }
func (c *console) WithAttrs([]slog.Attr) slog.Handler               { return c }
func (c *console) WithGroup(string) slog.Handler                    { return c }

func (c *console) Handle(_ context.Context, r slog.Record) error {
	line := r.Message
	switch r.Level {
	case slog.LevelWarn:
		line = "warning: " + line
	case slog.LevelError:
		line = "thresh: " + line
	default:
	}
	r.Attrs(func(a slog.Attr) bool {
		line += " " + a.String()
		return true
	})
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.draw(inert(line)+"\n", c.status)
}

// progressEvery returns how often progress is worth telling.
func (c *console) progressEvery() time.Duration {
	if c.live {
		return 200 * time.Millisecond
	}
	return 5 * time.Second
}

// show replaces the line of progress.
func (c *console) show(status string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	_ = c.draw("", runewidth.Truncate(status, widthOf(c.out)-1, "")) // progress is not worth failing for
}

func (c *console) draw(lines, status string) error {
	if c.status != "" {
		lines = "\r\x1b[K" + lines
	}
	c.status = status
	_, err := fmt.Fprint(c.out, lines, status)
	return err
}

// inert removes what a terminal would obey: controls other than newline and tab, and the marks
// that reverse the direction of text.
func inert(s string) string {
	return strings.Map(func(r rune) rune {
		isControl := unicode.IsControl(r) && r != '\n' && r != '\t'
		isOverride := '\u202a' <= r && r <= '\u202e'
		isIsolate := '\u2066' <= r && r <= '\u2069'
		if isControl || isOverride || isIsolate {
			return -1
		}
		return r
	}, s)
}

// oneLine makes crawled text fit for a line or a table's cell.
func oneLine(s string) string { return strings.Join(strings.Fields(inert(s)), " ") }

func short(s string, width int) string { return runewidth.Truncate(oneLine(s), width, "…") }

// printer writes a command's answer as text. Its arguments cannot control the terminal.
type printer struct{ strings.Builder }

func (p *printer) f(format string, args ...any) {
	p.WriteString(inert(fmt.Sprintf(format, args...)) + "\n")
}

func (p *printer) flush() error {
	_, err := os.Stdout.WriteString(p.String())
	return err
}

func plural(n int, one, many string) string {
	return fmt.Sprint(n, " ", english.PluralWord(n, one, many))
}
