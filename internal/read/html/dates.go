package html

import (
	"regexp"
	"strings"
	"time"

	"github.com/thresh/thresh/internal/files/textfile"
)

const monthName = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`

var (
	hasYear    = regexp.MustCompile(`(?:19|20)\d\d`)
	hasClock   = regexp.MustCompile(`\d:\d\d`)
	hasZone    = regexp.MustCompile(`(?:Z|[-+]\d\d:?\d\d|GMT|UTC)$`)
	monthFirst = regexp.MustCompile(`(?i)\b` + monthName + ` (\d\d?)(?:st|nd|rd|th)?,? (\d{4})\b`)
	dayFirst   = regexp.MustCompile(`(?i)\b(\d\d?)(?:st|nd|rd|th|\.)? ` + monthName + `,? (\d{4})\b`)
	inDigits   = regexp.MustCompile(`\b(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}\b)`)
	isRevision = regexp.MustCompile(`(?i)^\W*(?:last )?(?:updated|modified|reviewed|edited)`)
)

// statedTime returns a time that was written for programs in RFC 3339, with its own offset. Without
// a clock and a zone it is only a date.
func statedTime(stamp string) string {
	stamp = strings.TrimSpace(stamp)
	if !hasYear.MatchString(stamp) {
		return ""
	}
	if hasClock.MatchString(stamp) && hasZone.MatchString(stamp) {
		if at, err := textfile.ParseTime(stamp); err == nil {
			return at.Format(time.RFC3339)
		}
	}
	return shownDate(stamp)
}

// shownDate returns the first date in a line as 2025-03-04, unless it is ambiguous or of a revision.
func shownDate(line string) string {
	if !hasYear.MatchString(line) || isRevision.MatchString(line) {
		return ""
	}
	date := inDigits.FindString(line)
	if m := monthFirst.FindStringSubmatch(line); m != nil {
		date = m[2] + " " + m[1] + " " + m[3]
	} else if m := dayFirst.FindStringSubmatch(line); m != nil {
		date = m[1] + " " + m[2] + " " + m[3]
	}
	if date == "" {
		return ""
	}
	at, err := textfile.ParseTime(date)
	if err != nil {
		return ""
	}
	return at.Format(time.DateOnly)
}
