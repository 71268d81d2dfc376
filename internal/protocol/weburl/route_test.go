package weburl

import "testing"

func TestRoutes(t *testing.T) {
	for ref, want := range map[string]string{
		"#/guide":             "http://h/app/#/guide",
		"#!guide":             "http://h/app/#!guide",
		"#/café#top":          "http://h/app/#/caf%C3%A9",
		"x?a=1#/b?utm_x=2&c=": "http://h/app/x?a=1#/b?c=",
		"#/?utm_x=2":          "http://h/app/",
		"#/":                  "http://h/app/",
		"#!":                  "http://h/app/",
		"x#top":               "http://h/app/x",
		"../y":                "http://h/y",
	} {
		if got, err := (Resolver{Routes: true}).Resolve("http://h/app/#/deep/route", ref); got != want || err != nil {
			t.Errorf("%s: got %q, %v", ref, got, err)
		}
	}
}
