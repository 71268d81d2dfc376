package document

import "testing"

func TestPlainTextLosesStraySpaces(t *testing.T) {
	if got := Plain("one\u00a0two \nthree\n \n\nfour").Text(); got != "one two\nthree\n\nfour" {
		t.Errorf("got %q", got)
	}
}
