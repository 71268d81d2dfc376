package pdf

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"strings"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium"
	"github.com/tetratelabs/wazero/api"
)

// library calls the C functions of one instance of PDFium. go-pdfium's own wrappers allocate for each result and
// keep a UUID for each handle, which makes a call 3 to 12 times as slow, and each glyph needs two or three.
//
// After a fault every call gives 0, which PDFium's functions use for "none", until the fault is taken.
type library struct {
	ctx       context.Context // its end stops the instance
	module    reflect.Value   // its type is internal to go-pdfium
	memory    api.Memory
	functions map[string]api.Function
	stack     [8]uint64
	out       uint64 // the address of outSize bytes for results
	fault     error
}

// outSize bounds a title, a name or the value of a field.
const outSize = 1 << 20

func newLibrary(ctx context.Context, instance pdfium.Pdfium) *library {
	l := &library{ctx: ctx, functions: map[string]api.Function{}}
	l.module = reflect.ValueOf(instance.GetImplementation()).Elem().FieldByName("Module")
	l.memory = l.module.MethodByName("Memory").Call(nil)[0].Interface().(api.Memory)
	l.out = l.call("malloc", outSize)
	return l
}

// call returns a function's result as its 32 bits.
func (l *library) call(name string, args ...uint64) uint64 {
	if l.fault != nil {
		return 0
	}
	function, ok := l.functions[name]
	if !ok {
		function = l.module.MethodByName("ExportedFunction").Call([]reflect.Value{reflect.ValueOf(name)})[0].Interface().(api.Function)
		l.functions[name] = function
	}
	copy(l.stack[:], args)
	if err := function.CallWithStack(l.ctx, l.stack[:]); err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n") // A stack trace follows.
		l.fault = stopped(cause)
		return 0
	}
	return uint64(uint32(l.stack[0]))
}

// stopped names both causes, since PDFium stops in the same way for each.
func stopped(cause string) error {
	return fmt.Errorf("the PDF is broken, or needs over %d MiB of memory: %s", pdfMemory<<16>>20, cause)
}

func (l *library) takeFault() (fault error) {
	fault, l.fault = l.fault, nil
	return fault
}

// number calls a function that returns a signed integer.
func (l *library) number(name string, args ...uint64) int { return int(int32(l.call(name, args...))) }

// count calls a function that returns how many there are, or -1.
func (l *library) count(name string, args ...uint64) uint64 {
	return uint64(max(l.number(name, args...), 0))
}

// store copies bytes into the instance for the rest of its life, and returns their address.
func (l *library) store(data []byte) uint64 {
	address := l.call("malloc", uint64(len(data)))
	if l.fault == nil && (address == 0 || !l.memory.Write(uint32(address), data)) {
		l.fault = stopped("out of memory")
	}
	return address
}

// key returns the address of a short C string, which holds until the next key.
func (l *library) key(name string) uint64 {
	address := l.out + outSize - uint64(len(name)) - 1
	l.memory.WriteString(uint32(address), name+"\x00")
	return address
}

// bytes calls a function whose last arguments are a buffer and its size, and which returns the size that it needs.
func (l *library) bytes(name string, args ...uint64) []byte {
	size := l.call(name, append(args, l.out, outSize)...)
	if size > outSize {
		return nil
	}
	data, _ := l.memory.Read(uint32(l.out), uint32(size))
	return data
}

// text is [library.bytes] for a function that writes UTF-16.
func (l *library) text(name string, args ...uint64) string {
	return fromUTF16(l.bytes(name, args...))
}

func fromUTF16(data []byte) string {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(data[2*i:])
	}
	return strings.TrimRight(string(utf16.Decode(units)), "\x00")
}

// float returns the nth C float of the last result.
func (l *library) float(n uint64) float64 {
	value, _ := l.memory.ReadFloat32Le(uint32(l.out + 4*n))
	return finite(float64(value))
}

// double returns the nth C double of the last result.
func (l *library) double(n uint64) float64 {
	value, _ := l.memory.ReadFloat64Le(uint32(l.out + 8*n))
	return finite(value)
}

// rect returns the last result as an FS_RECTF.
func (l *library) rect() box {
	x0, y0, x1, y1 := l.float(0), -l.float(1), l.float(2), -l.float(3)
	return box{min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)}
}

func finite(x float64) float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return 0
	}
	return x
}
