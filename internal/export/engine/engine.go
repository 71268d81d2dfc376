// Package engine speaks to search engines. Each is one small adapter, and a row of [adapters].
package engine

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	"golang.org/x/net/http/httpguts"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/source/fetch"
)

// MarkField is the field by which a document is known to be ours, and to be up to date.
const MarkField = "thresh_mark"

// listedAtOnce is how many ids are asked for in one request.
const listedAtOnce = 5000

// Document is a row for an index.
type Document struct {
	ID, URL string
	JSON    []byte // one line; nil deletes it
}

// Refusal says why an engine has not taken a document.
type Refusal struct {
	Document
	Why     string
	MayPass bool // the engine is busy or unwell
}

// ErrBatch means that a batch was refused as a whole for what it holds, so that smaller ones may be taken.
var ErrBatch = errors.New("refused")

// Index is one index of a search engine.
type Index interface {
	// List calls fn with the id and mark of each document, once all that was sent before is applied.
	// An index that does not exist has none.
	List(ctx context.Context, fn func(id, mark string) error) error

	// Prepare creates the index if need be, and gives it our mapping unless it has one.
	Prepare(ctx context.Context) error

	// Apply writes or deletes documents, and waits until that is done. A batch is all of one kind.
	Apply(ctx context.Context, batch []Document) ([]Refusal, error)
}

var adapters = map[string]func(settings config.Sync, key string, client *http.Client) Index{
	"meilisearch":   newMeilisearch,
	"opensearch":    newOpenSearch,
	"elasticsearch": newOpenSearch,
}

// Open returns the index that the settings name. It sends nothing yet.
func Open(cfg *config.Config, log *slog.Logger) (Index, error) {
	settings := cfg.Sync
	if settings.Engine == "" || settings.URL == "" {
		return nil, &config.Error{Key: "sync", Err: errors.New(
			"name the search engine in the config, as in sync: {engine: meilisearch, url: 'http://127.0.0.1:7700', index: docs, key_env: SEARCH_KEY}")}
	}
	key := strings.TrimSpace(os.Getenv(settings.KeyEnv))
	if settings.KeyEnv != "" && (key == "" || !httpguts.ValidHeaderFieldValue(key)) {
		// The name is not repeated, since it may be a key that was put there by mistake.
		return nil, &config.Error{Key: "sync.key_env", Err: errors.New("the environment variable that it names holds no key")}
	}
	client, err := newClient(cfg, log)
	if err != nil {
		return nil, err
	}
	settings.URL = strings.TrimRight(settings.URL, "/")
	return adapters[settings.Engine](settings, key, client), nil
}

// Retries is how often a request or a document is sent again, with waits that double.
const Retries = 5

// newClient returns one that retries after 429, 5xx and faults of the network.
func newClient(cfg *config.Config, log *slog.Logger) (*http.Client, error) {
	const timeout = 5 * time.Minute
	transport := http.DefaultTransport.(*http.Transport).Clone()
	if cfg.Fetch.CAFile != "" {
		roots, err := fetch.RootsWith(cfg.Fetch.CAFile)
		if err != nil {
			return nil, &config.Error{Key: "fetch.ca_file", Err: err}
		}
		transport.TLSClientConfig = &tls.Config{RootCAs: roots}
	}
	// A redirect would turn a write into a read, or lead the key elsewhere.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	retrying := &retryablehttp.Client{
		HTTPClient:   &http.Client{Transport: transport, Timeout: timeout, CheckRedirect: stay},
		RetryMax:     Retries,
		RetryWaitMin: cfg.Politeness.RetryDelay,
		RetryWaitMax: time.Minute,
		CheckRetry:   retryablehttp.DefaultRetryPolicy,
		Backoff:      retryablehttp.DefaultBackoff,
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
		RequestLogHook: func(_ retryablehttp.Logger, _ *http.Request, retry int) {
			if retry > 0 {
				log.Warn(fmt.Sprintf("%s is busy or does not answer: retry %d of %d", cfg.Sync.URL, retry, Retries))
			}
		},
	}
	return &http.Client{Transport: &retryablehttp.RoundTripper{Client: retrying}, CheckRedirect: stay}, nil
}

// statusError explains a reply that is no success.
func statusError(status int, message string) error {
	switch status {
	case http.StatusUnauthorized, http.StatusForbidden:
		return fmt.Errorf("HTTP %d: the key is missing, wrong or may not do this; see sync.key_env", status) // A reply may quote it.
	case http.StatusRequestEntityTooLarge:
		return fmt.Errorf("%w: HTTP %d: it is larger than the server takes", ErrBatch, status)
	}
	return fmt.Errorf("HTTP %d: %.500s", status, message)
}
