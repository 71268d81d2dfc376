package render

import (
	"context"
	"errors"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/thresh/thresh/config"
)

const (
	startTime = time.Minute     // for the browser or a tab, on a machine that is very busy
	endTime   = 2 * time.Second // after which it is killed
)

// noNetwork are the switches that cut the browser off. WebRTC alone would pass a proxy by.
var noNetwork = [][2]string{
	{"proxy-server", "http://proxy.invalid:1"},
	{"proxy-bypass-list", "<-loopback>"},
	{"host-resolver-rules", "MAP * ~NOTFOUND"},
	{"webrtc-ip-handling-policy", "disable_non_proxied_udp"},
	{"force-webrtc-ip-handling-policy", "disable_non_proxied_udp"}, // as the headless shell calls it
}

// switchedOff are parts of the browser that a crawl has no use for, or that would stall a hidden tab.
var switchedOff = []string{
	"back-forward-cache", "background-networking", "background-timer-throttling", "backgrounding-occluded-windows",
	"breakpad", "component-update", "default-apps", "dev-shm-usage", "extensions", "gpu", "hang-monitor", "quic",
	"renderer-backgrounding", "sync",
}

// unwantedFeatures would change a page's address, or cost a process or a frame that nobody sees.
// A browser passes over the names that it does not know.
var unwantedFeatures = []string{
	"HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "MediaRouter", "Prerender2", "Translate",
	"InitialWebUI", "PreloadTopChromeWebUI", "WebUIOmniboxAimPopup", "WebUIOmniboxPopup", "WebUIReloadButton",
	"ProactivelySwapBrowsingInstance", "RenderDocument", "SpareRendererForSitePerProcess",
}

// process is one running browser. It ends when the [Browser] and its last page have left it.
type process struct {
	ctx     context.Context // chromedp's, which ends when the browser does
	kill    func()
	profile *profile
	entered int          // pages so far; the Browser's lock guards it
	users   atomic.Int64 // the pages in it, and the Browser while it sends pages there
	idle    chan *tab    // with room for all that may be open
}

// launch starts a browser. It is driven through a pipe, and ends by itself when that closes, as it
// does after kill -9.
func launch(program string, cfg *config.Config) (*process, error) {
	profile, err := newProfile()
	if err != nil {
		return nil, err
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options(program, cfg.Fetch.UserAgent, profile.folder)...)
	ctx, stop := chromedp.NewContext(allocator, chromedp.WithLogf(func(string, ...any) {}))
	p := &process{ctx: ctx, profile: profile, idle: make(chan *tab, cfg.Render.Tabs), kill: sync.OnceFunc(func() {
		stopAllocator()
		stop()
	})}
	p.users.Store(1)
	tooSlow := time.AfterFunc(startTime, p.kill)
	err = chromedp.Do(ctx)
	if !tooSlow.Stop() {
		err = errors.New("it did not answer")
	}
	if err != nil {
		stopAllocator()
		profile.remove()
		return nil, err
	}
	return p, nil
}

func options(program, userAgent, folder string) []chromedp.ExecAllocatorOption {
	const width, height = 1280, 1024
	list := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(program),
		chromedp.UserDataDir(folder),
		chromedp.Env("XDG_CONFIG_HOME="+folder, "XDG_CACHE_HOME="+folder),
		chromedp.UserAgent(userAgent),
		chromedp.WindowSize(width, height),
		chromedp.Headless,
		chromedp.NoFirstRun,
		chromedp.NoDefaultBrowserCheck,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium has none for root.
		chromedp.Flag("password-store", "basic"),
		chromedp.Flag("use-mock-keychain", true),
		chromedp.Flag("js-flags", "--max-old-space-size=512"),
		chromedp.Flag("disable-features", strings.Join(unwantedFeatures, ",")),
	}
	for _, pair := range noNetwork {
		list = append(list, chromedp.Flag(pair[0], pair[1]))
	}
	for _, part := range switchedOff {
		list = append(list, chromedp.Flag("disable-"+part, true))
	}
	return list
}

func (p *process) isDead() bool {
	select {
	case <-chromedp.FromContext(p.ctx).Browser.LostConnection:
		return true
	default:
		return false
	}
}

// leave ends the process if no other user is left.
func (p *process) leave() {
	if p.users.Add(-1) > 0 {
		return
	}
	ctx, cancel := context.WithTimeout(p.ctx, endTime)
	defer cancel()
	_ = chromedp.Cancel(ctx) // It asks the browser to end its helpers too. The kill is what counts.
	p.kill()
	p.profile.remove()
}

func (p *process) takeTab() (*tab, error) {
	select {
	case t := <-p.idle:
		return t, nil
	default:
		return openTab(p.ctx)
	}
}
