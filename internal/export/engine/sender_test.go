package engine

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/thresh/thresh/config"
)

func TestEachItemsResultIsRead(t *testing.T) {
	const taken, busy, bad = `{"index": {"status": 201}}`, `{"index": {"status": 429, "error": {}}}`, `{"index": {"status": 400, "error": {"reason": "no"}}}`
	replies := []string{taken + "," + busy + "," + bad, busy, taken}
	var got []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Fprintf(w, `{"items": [%s]}`, replies[len(got)])
		got = append(got, fmt.Sprint(strings.Count(string(body), "_id"), " ", r.Header.Get("Authorization")))
	}))
	defer server.Close()
	index := newOpenSearch(config.Sync{Engine: "elasticsearch", URL: server.URL, Index: "docs"}, "k", server.Client())
	sender := Sender{Index: index, OnBatch: func(_ []Document, refused []Refusal) {
		for _, r := range refused {
			got = append(got, r.ID+": "+r.Why)
		}
	}}
	for _, id := range []string{"a", "b", "c"} {
		if err := sender.Add(t.Context(), Document{ID: id, JSON: []byte("{}\n")}); err != nil {
			t.Fatal(err)
		}
	}
	if err := sender.Flush(t.Context()); err != nil || strings.Join(got, ", ") != "3 ApiKey k, 1 ApiKey k, 1 ApiKey k, c: no" {
		t.Errorf("got %q, %v", got, err)
	}
}
