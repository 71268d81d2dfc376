package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	meili "github.com/meilisearch/meilisearch-go"

	"github.com/thresh/thresh/config"
)

// meilisearch applies each write as a task, whole or not at all, and in the order of arrival.
type meilisearch struct {
	server meili.ServiceManager
	index  meili.IndexManager
	name   string
}

func newMeilisearch(settings config.Sync, key string, client *http.Client) Index {
	server := meili.New(settings.URL, meili.WithAPIKey(key), meili.WithCustomClient(client), meili.DisableRetries())
	return &meilisearch{server: server, index: server.Index(settings.Index), name: settings.Index}
}

const pollEvery = 50 * time.Millisecond

func (m *meilisearch) List(ctx context.Context, fn func(id, mark string) error) error {
	pending, err := m.server.GetTasks(ctx, &meili.TasksQuery{
		IndexUIDS: []string{m.name}, Limit: 1, Statuses: []meili.TaskStatus{meili.TaskStatusEnqueued, meili.TaskStatusProcessing},
	})
	if err == nil && len(pending.Results) > 0 { // The newest comes first.
		_, err = m.server.WaitForTask(ctx, pending.Results[0].UID, pollEvery)
	}
	query := meili.DocumentsQuery{Limit: listedAtOnce, Fields: []string{"id", MarkField}}
	for ; err == nil; query.Offset += listedAtOnce {
		var page meili.DocumentsResult
		err = m.index.GetDocuments(ctx, &query, &page)
		for _, hit := range page.Results {
			var id, mark string
			if json.Unmarshal(hit["id"], &id) == nil {
				_ = json.Unmarshal(hit[MarkField], &mark) // Anything but a string is no mark.
			}
			if err := fn(id, mark); err != nil {
				return err
			}
		}
		if len(page.Results) < listedAtOnce {
			break
		}
	}
	if isMissing(err) {
		return nil
	}
	return plainError(err)
}

func isMissing(err error) bool {
	reply, isReply := errors.AsType[*meili.Error](err)
	return isReply && reply.HasCode("index_not_found")
}

func (m *meilisearch) Prepare(ctx context.Context) error {
	searched, err := m.index.GetSearchableAttributes(ctx)
	if err == nil && !slices.Equal(*searched, []string{"*"}) || err != nil && !isMissing(err) {
		return plainError(err)
	}
	task, err := m.index.UpdateSettings(ctx, &meili.Settings{ // This creates it.
		SearchableAttributes: []string{"title", "headings", "text", "description", "author"},
		FilterableAttributes: []string{"lang", "content_type", "author", "published"},
	})
	return m.await(ctx, task, err)
}

func (m *meilisearch) Apply(ctx context.Context, batch []Document) ([]Refusal, error) {
	var ids []string
	var lines []byte
	for _, d := range batch {
		ids, lines = append(ids, d.ID), append(lines, d.JSON...)
	}
	if lines == nil {
		task, err := m.index.DeleteDocuments(ctx, ids, nil)
		return nil, m.await(ctx, task, err)
	}
	task, err := m.index.AddDocumentsNdjson(ctx, lines, &meili.DocumentOptions{PrimaryKey: new("id")})
	return nil, m.await(ctx, task, err)
}

func (m *meilisearch) await(ctx context.Context, sent *meili.TaskInfo, err error) error {
	if err != nil {
		return plainError(err)
	}
	task, err := m.server.WaitForTask(ctx, sent.TaskUID, pollEvery)
	switch {
	case err != nil:
		return plainError(err)
	case task.Status == meili.TaskStatusSucceeded:
		return nil
	case strings.Contains(string(task.Error.Code), "document"):
		return fmt.Errorf("%w: %.500s", ErrBatch, task.Error.Message)
	}
	return fmt.Errorf("task %d: %.500s", task.UID, cmp.Or(task.Error.Message, string(task.Status)))
}

// plainError leaves out what the client's errors quote of a request.
func plainError(err error) error {
	reply, isReply := errors.AsType[*meili.Error](err)
	switch {
	case !isReply:
		return err
	case reply.HasCode("malformed_payload"):
		return fmt.Errorf("%w: %.500s", ErrBatch, reply.APIError.Message)
	case reply.StatusCode >= http.StatusMultipleChoices || reply.OriginError == nil:
		return statusError(reply.StatusCode, cmp.Or(reply.APIError.Message, http.StatusText(reply.StatusCode)))
	}
	return reply.OriginError
}
