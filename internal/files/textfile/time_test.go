package textfile

import (
	"errors"
	"testing"
	"time"
)

func TestTimesInOtherSpellings(t *testing.T) {
	want := time.Date(2025, 3, 14, 10, 0, 0, 0, time.UTC)
	for _, stamp := range []string{
		"2025-03-14 10:00:00Z", "2025-03-14T12:00:00+0200", "2025-03-14t10:00:00.000z", "2025-03-14 12:00:00+02",
		"2025-03-14 10:00", "2025-03-14 10:00:00 UTC", "2025-03-14 11:00:00 +0100 CET", "2025/3/14 10:00:00",
		"Fri, 14 Mar 2025 10:00:00 GMT", "Fri, 14 Mar 2025 05:00:00 -0500", "Friday, 14-Mar-25 10:00:00 GMT",
		"Fri Mar 14 10:00:00 2025", "Fri Mar 14 2025 11:00:00 GMT+0100 (Central European Time)",
		"1741946400", "1741946400.0", "1741946400000", "1741946400000000000", "1.7419464e9",
		"20250314100000", "202503141000", "20250314T100000Z", "14.03.2025 10:00", "3/14/2025 10:00 AM",
	} {
		if got, err := ParseTime(stamp); err != nil || !got.Equal(want) {
			t.Errorf("%q: got %v, %v", stamp, got, err)
		}
	}
}

func TestTimesAreNotGuessed(t *testing.T) {
	for stamp, want := range map[string]error{
		"03/04/25": ErrAmbiguousTime, "03/04/2025": ErrAmbiguousTime, "2025-03-04 10:00:00 CST": ErrAmbiguousTime,
		"yesterday": ErrNoTime, "2025": ErrNoTime, "45720": ErrNoTime, "2025-02-30": ErrNoTime, "1.0e999": ErrNoTime,
	} {
		if got, err := ParseTime(stamp); !errors.Is(err, want) {
			t.Errorf("%q: got %v, %v", stamp, got, err)
		}
	}
}
