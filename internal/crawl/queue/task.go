package queue

import (
	"time"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/robots"
	"github.com/thresh/thresh/internal/protocol/sitemap"
	"github.com/thresh/thresh/internal/store"
)

// Task is a URL from the moment that the queue lends it until its outcome is stored.
type Task struct {
	Row     *store.URL
	Outcome *model.Outcome  // a task that comes back without one stays queued
	Size    int             // the bytes that wait to be written with it
	Sitemap []sitemap.Entry // what it lists, if it is a sitemap
	Foreign reason.Reason   // why it is out of scope, if it is fetched only because it was named as a sitemap
	IsGuess bool            // it was lent as a guess at a sitemap, so no other answer is of use
	IsCheck bool            // it leaves the scope, and only its status is wanted
	IsProbe bool            // the URL is made up, and its row is not stored
	Release func()          // frees the memory budget that its response holds, or is nil

	trusted     bool // the user named its host
	isOutside   bool // its host is no part of the crawl
	sample      bool // it is fetched to test a learned rule
	fetched     bool // its outcome cost a request
	isNew       bool // the URL had no page before
	askedBefore bool // and has had an answer in an earlier run
	isIdle      bool // it is a view of a listing that adds nothing to the crawl

	ledFrom string // the URL that it was found on, if that was no kept page

	tries            int
	fault            *Fault // the last one
	faultAt, retryAt time.Time
}

// Purpose says what a request is for.
type Purpose int

// The purposes.
const (
	ForPage   Purpose = iota
	ForRobots         // the robots.txt that must be known before the page
	ForProbe          // to see whether the host is up
)

// Request is one request that a task needs. Whoever makes it sets one of Fault, Robots and the
// task's Outcome; a probe that went well sets none.
type Request struct {
	Purpose Purpose
	URL     string
	Trusted bool
	Task    *Task

	Fault  *Fault
	Robots *RobotsFile

	host    *host
	pace    *pace // of the host in URL
	backlog int   // what its page counts for while it is with the browser
}

// AskedToWait reports whether the answer was a fault with a Retry-After.
func (r *Request) AskedToWait() bool { return r.Fault != nil && r.Fault.Wait > 0 }

// Fault is a failure that may pass, or any failure to get a robots.txt.
type Fault struct {
	Reason    reason.Reason
	Status    int
	Wait      time.Duration // that the server asked for
	Permanent bool
	OfLogin   bool // no page of the host can be had until it has passed
}

// RobotsFile is the answer to a request for robots.txt.
type RobotsFile struct {
	Rules    *robots.Rules
	Sitemaps []string // canonical
	Hash     uint64   // of its body
	MovedTo  string   // where it redirects to

	host int64
}
