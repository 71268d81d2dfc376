package fetch

import (
	"context"
	"net"
	"net/netip"
	"syscall"
	"time"

	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// A crawled page may link to any address, so only the hosts that the user named may be private.

// dial checks the address that is really dialled, so a name cannot resolve differently later.
func dial(ctx context.Context, network, address string, timeout time.Duration) (net.Conn, error) {
	request := exchangeOf(ctx).request
	name := weburl.Hostname(weburl.Host(request.URL))
	isProxy := weburl.Hostname(address) != name
	dialer := net.Dialer{Timeout: timeout}
	if !isProxy && !request.Trusted {
		dialer.Control = func(_, resolved string, _ syscall.RawConn) error {
			addr, err := netip.ParseAddrPort(resolved)
			if err != nil || !IsPublic(addr.Addr()) {
				return refusal(name)
			}
			return nil
		}
	}
	return dialer.DialContext(ctx, network, address)
}

// isPrivateLiteral reports whether a host name is a private address. A proxy does its own
// resolving, so this is all that can be checked with one.
func isPrivateLiteral(name string) bool {
	addr, err := netip.ParseAddr(name)
	return err == nil && !IsPublic(addr)
}

func refusal(host string) error {
	return &Error{Kind: Permanent, Reason: reason.PrivateAddress.With(host)}
}

var (
	notPublic = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"), netip.MustParsePrefix("100.64.0.0/10"), netip.MustParsePrefix("192.0.0.0/24"),
		netip.MustParsePrefix("198.18.0.0/15"), netip.MustParsePrefix("240.0.0.0/4"), netip.MustParsePrefix("::/96"),
		netip.MustParsePrefix("64:ff9b:1::/48"), netip.MustParsePrefix("fec0::/10"),
	}
	nat64     = netip.MustParsePrefix("64:ff9b::/96")
	sixToFour = netip.MustParsePrefix("2002::/16")
)

// IsPublic reports whether an address lies outside the loopback, private, link-local and reserved
// ranges, also when it is an IPv4 address wrapped in IPv6.
func IsPublic(addr netip.Addr) bool {
	addr = addr.WithZone("").Unmap()
	b := addr.As16()
	switch {
	case nat64.Contains(addr):
		addr = netip.AddrFrom4([4]byte(b[12:]))
	case sixToFour.Contains(addr):
		addr = netip.AddrFrom4([4]byte(b[2:6]))
	}
	for _, prefix := range notPublic {
		if prefix.Contains(addr) {
			return false
		}
	}
	return addr.IsGlobalUnicast() && !addr.IsPrivate()
}
