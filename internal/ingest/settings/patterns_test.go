package settings

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/thresh/thresh/config"
)

func TestAPatternThatCannotMatchIsNamed(t *testing.T) {
	var out strings.Builder
	cfg := config.Default()
	cfg.Scope.Exclude = []string{"/tag/", "wp-admin/"}
	WarnOfPatterns(&cfg, slog.New(slog.NewTextHandler(&out, nil)))
	if got := out.String(); strings.Count(got, "scope.exclude") != 1 || !strings.Contains(got, "wp-admin/") {
		t.Errorf("got %q", got)
	}
}
