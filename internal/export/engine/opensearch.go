package engine

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/thresh/thresh/config"
)

// openSearch also serves Elasticsearch, which has the same few calls. The makers' clients are not used, since each
// has tens of thousands of lines, and neither serves both.
type openSearch struct {
	settings config.Sync
	key      string
	client   *http.Client
}

func newOpenSearch(settings config.Sync, key string, client *http.Client) Index {
	return &openSearch{settings: settings, key: key, client: client}
}

// mapping indexes no field that it does not name, so no value can fix a type that the next one breaks.
const mapping = `{"dynamic": false, "properties": {
	"title": {"type": "text"}, "headings": {"type": "text"}, "text": {"type": "text"}, "description": {"type": "text"},
	"author": {"type": "text"}, "anchor": {"type": "keyword", "ignore_above": 8000}, "page": {"type": "integer"},
	"url": {"type": "keyword", "ignore_above": 8000}, "canonical": {"type": "keyword", "ignore_above": 8000},
	"aliases": {"type": "keyword", "ignore_above": 8000}, "also_at": {"type": "keyword", "ignore_above": 8000},
	"lang": {"type": "keyword", "ignore_above": 100}, "content_type": {"type": "keyword", "ignore_above": 200},
	"content_hash": {"type": "keyword"}, "fetched_at": {"type": "date", "ignore_malformed": true},
	"published": {"type": "date", "ignore_malformed": true}, "modified": {"type": "date", "ignore_malformed": true},
	"fields": {"type": "object", "enabled": false}}}`

// call decodes the reply into result, which may be nil. It returns the status too.
func (o *openSearch) call(ctx context.Context, method, path string, body []byte, result any) (int, error) {
	req, err := http.NewRequestWithContext(ctx, method, o.settings.URL+"/"+path, bytes.NewReader(body))
	if err != nil {
		return 0, err
	}
	req.Header.Set("Content-Type", "application/json")
	switch user, password, isPair := strings.Cut(o.key, ":"); {
	case isPair:
		req.SetBasicAuth(user, password)
	case o.key != "" && o.settings.Engine == "elasticsearch":
		req.Header.Set("Authorization", "ApiKey "+o.key)
	case o.key != "":
		req.Header.Set("Authorization", "Bearer "+o.key)
	}
	res, err := o.client.Do(req)
	if err != nil {
		return 0, err
	}
	defer res.Body.Close()
	const largestReply = 256 << 20
	reply := json.NewDecoder(io.LimitReader(res.Body, largestReply))
	if res.StatusCode >= http.StatusMultipleChoices {
		failure := struct{ Error cause }{cause{Reason: http.StatusText(res.StatusCode)}}
		_ = reply.Decode(&failure) // A proxy answers otherwise.
		return res.StatusCode, statusError(res.StatusCode, failure.Error.Reason)
	}
	if result == nil {
		return res.StatusCode, nil
	}
	return res.StatusCode, reply.Decode(result)
}

type cause struct{ Reason string }

func (o *openSearch) List(ctx context.Context, fn func(id, mark string) error) error {
	status, err := o.call(ctx, http.MethodPost, o.settings.Index+"/_refresh", nil, nil)
	if status == http.StatusNotFound {
		return nil
	}
	path := o.settings.Index + "/_search?scroll=10m&allow_partial_search_results=false"
	query := fmt.Appendf(nil, `{"size": %d, "sort": ["_doc"], "_source": [%q]}`, listedAtOnce, MarkField)
	for err == nil {
		var page struct {
			Scroll string               `json:"_scroll_id"`
			Shards struct{ Failed int } `json:"_shards"`
			Hits   struct {
				Hits []struct {
					ID     string                     `json:"_id"`
					Source map[string]json.RawMessage `json:"_source"`
				}
			}
		}
		if _, err := o.call(ctx, http.MethodPost, path, query, &page); err != nil {
			return err
		}
		if page.Shards.Failed > 0 {
			return fmt.Errorf("%d of its shards could not be read", page.Shards.Failed)
		}
		for _, hit := range page.Hits.Hits {
			var mark string
			_ = json.Unmarshal(hit.Source[MarkField], &mark) // Anything but a string is no mark.
			if err := fn(hit.ID, mark); err != nil {
				return err
			}
		}
		if len(page.Hits.Hits) == 0 {
			_, _ = o.call(ctx, http.MethodDelete, "_search/scroll", fmt.Appendf(nil, `{"scroll_id": %q}`, page.Scroll), nil) // It expires anyway.
			break
		}
		path, query = "_search/scroll", fmt.Appendf(nil, `{"scroll": "10m", "scroll_id": %q}`, page.Scroll)
	}
	return err
}

func (o *openSearch) Prepare(ctx context.Context) error {
	var indexes map[string]struct{ Mappings map[string]json.RawMessage }
	status, err := o.call(ctx, http.MethodGet, o.settings.Index+"/_mapping", nil, &indexes)
	if status == http.StatusNotFound {
		_, err = o.call(ctx, http.MethodPut, o.settings.Index, []byte(`{"mappings": `+mapping+`}`), nil)
	}
	for _, index := range indexes {
		if err == nil && index.Mappings["properties"] == nil {
			_, err = o.call(ctx, http.MethodPut, o.settings.Index+"/_mapping", []byte(mapping), nil)
		}
	}
	return err
}

func (o *openSearch) Apply(ctx context.Context, batch []Document) (refused []Refusal, err error) {
	var lines []byte
	for _, d := range batch {
		action := "index"
		if d.JSON == nil {
			action = "delete"
		}
		id, _ := json.Marshal(d.ID) // It is a string.
		lines = fmt.Appendf(lines, "{%q:{\"_id\":%s}}\n%s", action, id, d.JSON)
	}
	var reply struct {
		Items []map[string]struct {
			Status int
			Error  *cause
		}
	}
	if _, err := o.call(ctx, http.MethodPost, o.settings.Index+"/_bulk?refresh=true", lines, &reply); err != nil {
		return nil, err
	}
	if len(reply.Items) != len(batch) {
		return nil, fmt.Errorf("it answered for %d of %d documents", len(reply.Items), len(batch))
	}
	for i, item := range reply.Items {
		for _, result := range item {
			if result.Error != nil {
				mayPass := result.Status == http.StatusTooManyRequests || result.Status >= http.StatusInternalServerError
				refused = append(refused, Refusal{Document: batch[i], Why: fmt.Sprintf("%.500s", result.Error.Reason), MayPass: mayPass})
			}
		}
	}
	return refused, nil
}
