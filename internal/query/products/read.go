package products

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/model/document"
)

const maxRecord = 4 << 20

// spellings gives each field's names as [textfile.FieldName] folds them, best first.
var spellings = map[string][]string{
	"id":         {"id", "offerid", "itemid", "listingid", "productid"},
	"shop":       {"shop", "shopname", "store", "storename", "webshop", "seller", "merchant", "retailer", "source", "site"},
	"title":      {"title", "producttitle", "productname", "name", "product"},
	"url":        {"url", "link", "producturl"},
	"price":      {"price"},
	"amount":     {"amount", "value"},
	"currency":   {"currency", "pricecurrency", "currencycode"},
	"attributes": {"attributes", "attrs", "features", "featuresmap", "specs"},
	"cluster":    {"cluster", "clusterid", "group", "groupid", "label"},
}

// record is a row or an object, by the names that the file uses.
type record struct {
	line    int
	fields  map[string]string
	numbers []string // the values that are JSON numbers
}

// take removes a field from the record and returns it.
func (r record) take(field string) string {
	for _, spelling := range spellings[field] {
		for name, value := range r.fields {
			if textfile.FieldName(name) == spelling {
				delete(r.fields, name)
				return strings.TrimSpace(value)
			}
		}
	}
	return ""
}

func flatten(object []byte) (record, error) {
	var raw map[string]json.RawMessage
	if err := json.Unmarshal([]byte(strings.TrimSuffix(string(object), ",")), &raw); err != nil {
		return record{}, errors.New("not a valid JSON object")
	}
	rec := record{fields: make(map[string]string, len(raw))}
	for name, value := range raw {
		rec.fields[name] = fieldText(value)
		if isDigit(rune(value[0])) {
			rec.numbers = append(rec.numbers, rec.fields[name])
		}
	}
	return rec, nil
}

// fieldText returns an object as its JSON, and a list as its items between commas.
func fieldText(value json.RawMessage) string {
	if value[0] == '{' {
		return string(value)
	}
	var list []json.RawMessage
	if value[0] != '[' || json.Unmarshal(value, &list) != nil {
		return textfile.Scalar(value)
	}
	var texts []string
	for _, item := range list {
		if text := textfile.Scalar(item); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, ", ")
}

// eachRecord reads JSON, or a table whose header is the first row that names the needed fields, and
// calls use with each record. It reports the faults of single records to bad, and goes on.
func eachRecord(r io.Reader, name string, needed []string, bad func(error), use func(record) error) error {
	in, err := textfile.NewReader(r)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	records := func(yield func(record, error) bool) { table(in, name, needed, yield) }
	if textfile.IsJSON(in) {
		records = func(yield func(record, error) bool) { objects(in, name, yield) }
	}
	for rec, err := range records {
		if err == nil {
			err = use(rec)
			if err != nil {
				err = &textfile.LineError{File: name, Line: rec.line, Err: err}
			}
		}
		if _, ofLine := errors.AsType[*textfile.LineError](err); ofLine {
			bad(err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func objects(in *bufio.Reader, name string, yield func(record, error) bool) {
	for line, err := range textfile.JSON(in, name, maxRecord) {
		rec := record{line: line.Number}
		if err == nil {
			rec, err = flatten(line.Text)
			rec.line = line.Number
			if err != nil {
				err = &textfile.LineError{File: name, Line: line.Number, Err: err}
			}
		}
		if !yield(rec, err) {
			return
		}
	}
}

// namesAll reports whether a row has a column name for each of the fields.
func namesAll(row textfile.Row, fields []string) bool {
	for _, field := range fields {
		names := func(cell string) bool { return slices.Contains(spellings[field], textfile.FieldName(cell)) }
		if !slices.ContainsFunc(row.Cells, names) {
			return false
		}
	}
	return true
}

// holdsData reports whether a row lies below the header, and is neither its repeat nor a remark.
func holdsData(row, header textfile.Row) bool {
	return row.Number > header.Number && !slices.Equal(row.Cells, header.Cells) && !strings.HasPrefix(row.Cell(0), "# ")
}

func table(in *bufio.Reader, name string, needed []string, yield func(record, error) bool) {
	delimiter, sample := textfile.Delimiter(in)
	at := slices.IndexFunc(sample, func(row textfile.Row) bool { return namesAll(row, needed) })
	if at < 0 {
		yield(record{}, fmt.Errorf("%s: no header row names the columns %s", name, strings.Join(needed, " and ")))
		return
	}
	header := sample[at]
	for row, err := range textfile.Rows(in, name, delimiter) {
		if err == nil && !holdsData(row, header) {
			continue
		}
		rec := record{line: row.Number, fields: map[string]string{}}
		for i, cell := range row.Cells {
			if i >= len(header.Cells) && cell != "" {
				err = &textfile.LineError{File: name, Line: row.Number, Err: fmt.Errorf("%d cells under %d columns", len(row.Cells), len(header.Cells))}
			} else if cell != "" && header.Cell(i) != "" {
				rec.fields[header.Cell(i)] = cell
			}
		}
		if !yield(rec, err) {
			return
		}
	}
}

// Read reads offers from JSON Lines or a table. Fields beyond id, shop, title, url and price are
// attributes, as are the members of a JSON object under "attributes".
func Read(r io.Reader, name string, bad func(error)) (offers []Offer, err error) {
	lines := map[[2]string]int{}
	var prices []cell
	err = eachRecord(r, name, []string{"shop", "title"}, bad, func(rec record) error {
		o := Offer{
			ID:    rec.take("id"),
			URL:   rec.take("url"),
			Shop:  document.Clean(rec.take("shop")),
			Title: document.Clean(rec.take("title")),
		}
		o.ID = cmp.Or(o.ID, o.URL, fmt.Sprint("line-", rec.line))
		price := rec.take("price")
		rec.take("cluster") // A label must not count as an attribute, or it would give the answer away.
		if nested := rec.take("attributes"); nested != "" {
			attributes, err := flatten([]byte(nested))
			if err != nil {
				attributes.fields = loosePairs(nested)
			}
			maps.Copy(rec.fields, attributes.fields)
		}
		o.Attributes = rec.fields
		if o.Shop == "" || o.Title == "" {
			return errors.New("an offer needs a shop and a title")
		}
		key := [2]string{o.Shop, o.ID}
		if lines[key] != 0 {
			return fmt.Errorf("the id %q is on line %d already", o.ID, lines[key])
		}
		lines[key] = rec.line
		offers = append(offers, o)
		prices = append(prices, rec.price(cmp.Or(price, rec.fields["price"], rec.fields["Price"])))
		return restoreGTINs(o.Attributes)
	})
	point := pointIn(prices)
	for i, c := range prices {
		offers[i].Price = c.price(point)
	}
	return offers, err
}

// price returns a field as a price with its currency. It may be an object, such as {"amount": 5, "currency": "EUR"}.
func (r record) price(field string) cell {
	unit := r.take("currency")
	if strings.HasPrefix(field, "{") {
		if inner, err := flatten([]byte(field)); err == nil {
			r, field, unit = inner, inner.take("amount"), cmp.Or(inner.take("currency"), unit)
		}
	}
	return cell{text: field, currency: unit, isNumber: slices.Contains(r.numbers, field)}
}

// loosePairs reads attributes written as "Colour: red; Size=M".
func loosePairs(text string) map[string]string {
	pairs := map[string]string{}
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ';' || r == '|' || r == '\n' }) {
		if at := strings.IndexAny(part, ":="); at > 0 {
			pairs[strings.TrimSpace(part[:at])] = strings.TrimSpace(part[at+1:])
		} else {
			pairs["attributes"] += part
		}
	}
	return pairs
}

// ReadGold returns the true group of each offer, from a file with the fields id and cluster.
func ReadGold(r io.Reader, name string, offers []Offer, bad func(error)) ([]string, error) {
	groups := map[string]string{}
	err := eachRecord(r, name, []string{"id", "cluster"}, bad, func(rec record) error {
		id, cluster := rec.take("id"), rec.take("cluster")
		groups[id] = cluster
		if id == "" || cluster == "" {
			return errors.New("a label needs an id and a cluster")
		}
		return nil
	})
	gold := make([]string, len(offers))
	for i, o := range offers {
		gold[i] = groups[o.ID]
		if gold[i] == "" && err == nil {
			err = fmt.Errorf("%s has no cluster for the offer %q", name, o.ID)
		}
	}
	return gold, err
}
