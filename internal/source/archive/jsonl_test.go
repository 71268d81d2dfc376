package archive

import (
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/read"
)

func jsonRecords(content string) []model.Response {
	return slices.Collect(Source{Detect: read.Detect, Paths: []string{"-"}, Stdin: strings.NewReader(content), Limit: 1000}.Records())
}

func TestRecordTimes(t *testing.T) {
	for field, want := range map[string]string{
		`"fetched_at": 1741082400`:                 "2025-03-04",
		`"fetched_at": null, "date": "2025-03-04"`: "2025-03-04",
		`"fetched_at": "03/04/25"`:                 "fetched_at is ambiguous",
		`"timestamp": {"seconds": 1}`:              "timestamp is not a time",
	} {
		r := jsonRecords(`{"text": "a", ` + field + "}")[0]
		if got := r.Warning + r.Time.Format(time.DateOnly); r.Err != nil || !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, %v", field, got, r.Err)
		}
	}
}

func TestRecordIDs(t *testing.T) {
	for id, want := range map[string]string{`12`: "#12", `12.0`: "#12", `"12.0"`: "#12.0", `null`: "#line-1"} {
		if r := jsonRecords(`{"text": "a", "id": ` + id + "}")[0]; !strings.HasSuffix(r.URL, want) {
			t.Errorf("%s: got %q", id, r.URL)
		}
	}
}

func FuzzJSONLCostsLittle(f *testing.F) {
	f.Add(`1, "a": ` + strings.Repeat("[", 20_000))
	f.Add(`"a", "date": "03/04/25"}` + strings.Repeat("\n{}", 1000))
	f.Fuzz(func(t *testing.T, rest string) {
		const buffers, perByte = 4 << 20, 2000 // A line of one byte makes a whole record.
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		jsonRecords(`{"text": ` + rest)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > uint64(buffers+perByte*len(rest)) {
			t.Errorf("%d bytes took %d", len(rest), used)
		}
	})
}
