package textfile

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// The ways in which [ParseTime] fails. They read on from the name of a field.
var (
	ErrAmbiguousTime = errors.New("is ambiguous in its order of day and month, its century or its zone")
	ErrNoTime        = errors.New("is not a time in a known form")
)

// ParseTime reads a time as programs write it: ISO 8601 and its looser forms, HTTP and mail dates,
// a web archive's 14 digits, or a Unix time. Without a zone it is UTC. It never guesses, which
// araddon/dateparse does even in its strict mode: it takes CST for UTC, and 2025 for New Year's Day.
func ParseTime(stamp string) (time.Time, error) {
	const longest = 100
	if len(stamp) > longest {
		return time.Time{}, ErrNoTime
	}
	if at, err := time.Parse(time.RFC3339, stamp); err == nil {
		return at, nil
	}
	stamp = strings.ToUpper(strings.Join(strings.Fields(stamp), " "))
	if at, ok := parseUnix(stamp); ok {
		return at, nil
	}
	stamp, err := yearFirst(stamp)
	if err != nil {
		return time.Time{}, err
	}
	stamp = zoneRemark.ReplaceAllString(stamp, "$1")
	for _, layout := range timeLayouts {
		at, err := time.Parse(layout, stamp)
		if err != nil {
			continue
		}
		// A name such as CST means several zones, and Go would take it for UTC or the local one.
		if zone, _ := at.Zone(); strings.Contains(layout, "MST") && zone != "UTC" && zone != "GMT" {
			return time.Time{}, ErrAmbiguousTime
		}
		return at, nil
	}
	return time.Time{}, ErrNoTime
}

var (
	unixTime   = regexp.MustCompile(`^(\d{9,10}|\d{12,13}|\d{16}|\d{19})(\.\d+)?$|^\d\.\d+E\+?\d+$`)
	yearLast   = regexp.MustCompile(`^(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)\b`)
	zoneRemark = regexp.MustCompile(`(?:GMT)?([-+]\d{4}) (?:\(.*\)|[A-Z]+)$`) // as in "+0100 CET"
)

// parseUnix tells seconds from milliseconds and finer units by their size, which leaves no doubt
// for the years from 1973 to 2286.
func parseUnix(stamp string) (time.Time, bool) {
	const earliest, latest = 1e8, 1e10
	if !unixTime.MatchString(stamp) {
		return time.Time{}, false
	}
	if _, err := time.Parse("200601021504", stamp); err == nil && strings.HasPrefix(stamp, "20") {
		return time.Time{}, false // These twelve digits are a date, not milliseconds of 1976.
	}
	seconds, err := strconv.ParseFloat(stamp, 64)
	if err != nil {
		return time.Time{}, false
	}
	for seconds >= latest {
		seconds /= 1000
	}
	return time.UnixMilli(int64(seconds*1000 + 0.5)).UTC(), seconds >= earliest
}

// yearFirst rewrites a date such as 25/03/2025, if only one order of its day and month is possible.
func yearFirst(stamp string) (string, error) {
	m := yearLast.FindStringSubmatch(stamp)
	if m == nil {
		return stamp, nil
	}
	const months = 12
	first, _ := strconv.Atoi(m[1]) // The pattern admits only digits.
	second, _ := strconv.Atoi(m[2])
	year, rest := m[3], stamp[len(m[0]):]
	if len(year) == 2 || first != second && max(first, second) <= months {
		return "", ErrAmbiguousTime
	}
	return year + "-" + strconv.Itoa(min(first, second)) + "-" + strconv.Itoa(max(first, second)) + rest, nil
}

// timeLayouts has each date alone, and with each clock and zone. Go reads a fraction after any seconds.
var timeLayouts = func() []string {
	layouts := []string{"20060102150405", "200601021504", "20060102", "20060102T150405Z0700", "20060102T150405"}
	dates := []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "Mon, 2 Jan 2006", "Monday, 2-Jan-06", "Mon Jan 2 2006",
		"2 Jan 2006", "2-Jan-2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006",
	}
	for _, date := range dates {
		layouts = append(layouts, date)
		for _, clock := range []string{" 15:04:05", "T15:04:05", " 15:04", "T15:04", " 3:04:05 PM", " 3:04 PM"} {
			for _, zone := range []string{"", "Z07:00", "Z0700", "Z07", " Z07:00", " Z0700", " MST"} {
				layouts = append(layouts, date+clock+zone)
			}
		}
	}
	return append(layouts, time.ANSIC, time.UnixDate, time.RubyDate)
}()
