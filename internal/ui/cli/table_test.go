package cli

import (
	"bufio"
	"strings"
	"testing"
)

func TestAReasonIsCutBeforeATitle(t *testing.T) {
	var out strings.Builder
	rows := &table{out: bufio.NewWriter(&out), width: 50, header: []string{"title", "why"}}
	rows.add([]string{"Acme Smart LED Television QX-4200", "a guess that it is ACME QX4200 Television"})
	rows.flush()
	if err := rows.out.Flush(); err != nil || !strings.HasSuffix(out.String(), "QX-4200  a guess that i…\n") {
		t.Errorf("got %q, %v", out.String(), err)
	}
}
