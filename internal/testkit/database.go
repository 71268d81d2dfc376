package testkit

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Database returns the URL of an empty PostgreSQL database, which lasts as long as the test. It is
// on the server whose URL is in THRESH_TEST_POSTGRES, or else on a server of the test's own.
func Database(t testing.TB) string {
	t.Helper()
	server := os.Getenv("THRESH_TEST_POSTGRES")
	if server == "" {
		return NewPostgres(t).URL
	}
	database, err := url.Parse(server)
	if err != nil {
		t.Fatalf("THRESH_TEST_POSTGRES: %v", err)
	}
	name := "thresh_test_" + strings.ToLower(rand.Text())
	execute(t, server, "CREATE DATABASE "+name)
	t.Cleanup(func() { execute(t, server, "DROP DATABASE "+name+" WITH (FORCE)") })
	database.Path = "/" + name
	return database.String()
}

func execute(t testing.TB, server, statement string) {
	t.Helper()
	ctx := context.Background() // The test's own context has ended when it cleans up.
	conn, err := pgx.Connect(ctx, server)
	if err != nil {
		t.Fatalf("THRESH_TEST_POSTGRES: %v", err)
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, statement); err != nil {
		t.Fatalf("%s: %v", statement, err)
	}
}
