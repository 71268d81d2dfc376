package cli

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/internal/files/outfile"
)

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("expected one of %s", strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}

func choiceFlag(cmd *cobra.Command, name, value, usage string, allowed ...string) *choice {
	c := &choice{value: value, allowed: allowed}
	cmd.Flags().Var(c, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	return c
}

func formatFlag(cmd *cobra.Command, more ...string) *choice {
	return choiceFlag(cmd, "format", "table", "how to print", append([]string{"table", "jsonl", "csv"}, more...)...)
}

// column is a field of a row, under its JSON name.
type column struct {
	name  string
	place []int
}

func columnsOf[T any]() (columns []column) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name != "" && name != "-" {
			columns = append(columns, column{name: name, place: field.Index})
		}
	}
	return columns
}

// in returns the column's value in a row, or "" if it has none.
func (c column) in(row any) any {
	value, err := reflect.ValueOf(row).FieldByIndexErr(c.place)
	if err != nil {
		return ""
	}
	if value.Kind() == reflect.Pointer {
		if value.IsNil() {
			return ""
		}
		value = value.Elem()
	}
	return value.Interface()
}

// list prints rows to stdout. JSONL and CSV hold all fields; a table holds the named ones.
func list[T any](format *choice, rows iter.Seq[T], columns ...string) error {
	return listTo(os.Stdout, format, rows, columns...)
}

func listTo[T any](to io.Writer, format *choice, rows iter.Seq[T], columns ...string) error {
	out := bufio.NewWriterSize(to, 64<<10)
	all := columnsOf[T]()
	var names []string
	for _, c := range all {
		names = append(names, c.name)
	}
	cells := func(row T, columns []string, format func(any) string) []string {
		texts := make([]string, len(columns))
		for i, name := range columns {
			texts[i] = format(all[slices.Index(names, name)].in(row))
		}
		return texts
	}
	var err error
	switch format.value {
	case "jsonl":
		for row := range rows {
			if err = outfile.WriteJSON(out, row); err != nil {
				break
			}
		}
	case "csv":
		w := csv.NewWriter(out)
		err = w.Write(names)
		for row := range rows {
			if err = w.Write(cells(row, names, csvCell)); err != nil {
				break
			}
		}
		w.Flush()
	default:
		t := table{out: out, width: widthOf(os.Stdout), header: columns}
		for row := range rows {
			t.add(cells(row, columns, tableCell))
		}
		t.flush()
	}
	if err != nil {
		return err
	}
	return out.Flush()
}

// one prints a single answer: as text for a table, and else as a listing of one row.
func one[T any](format *choice, answer T, text func(*printer)) error {
	if format.value != "table" {
		return list(format, slices.Values([]T{answer}))
	}
	var p printer
	text(&p)
	return p.flush()
}

func plainCell(value any) string {
	switch v := value.(type) {
	case string:
		return v
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case time.Time:
		if v.IsZero() {
			return ""
		}
		return v.Format(time.RFC3339)
	case []string:
		return strings.Join(v, "\n")
	case []int:
		return strings.Trim(fmt.Sprint(v), "[]")
	}
	encoded, _ := json.Marshal(value) // the rows hold nothing that cannot be encoded
	return string(encoded)
}

// csvCell keeps a spreadsheet from taking crawled text for a formula.
func csvCell(value any) string {
	text := inert(plainCell(value))
	_, isNumber := value.(float64)
	startsFormula := strings.IndexAny(strings.TrimSpace(text), "=+-@＝＋－＠") == 0
	if startsFormula && !isNumber {
		return "'" + text
	}
	return text
}

func tableCell(value any) string {
	const longest = 2000
	if x, ok := value.(float64); ok {
		return strconv.FormatFloat(x, 'f', 3, 64)
	}
	text := plainCell(value)
	return oneLine(strings.ToValidUTF8(text[:min(len(text), longest)], ""))
}
