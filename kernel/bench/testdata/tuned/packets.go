// Packs records into bytes with encoding/binary, and checks them as they are read back.
package main

import (
	"encoding/binary"
	"errors"
	"fmt"
)

type packet struct {
	id    uint32
	port  uint16
	stamp uint64
}

var errCorrupt = errors.New("corrupt packet")

func checksum(data []byte) (sum uint16) {
	for i := 0; i < len(data); i += 2 {
		sum += binary.BigEndian.Uint16(data[i:])
	}
	return sum
}

func (p packet) appendTo(data []byte) []byte {
	var body [16]byte
	binary.BigEndian.PutUint32(body[0:], p.id)
	binary.BigEndian.PutUint16(body[4:], p.port)
	binary.LittleEndian.PutUint64(body[6:], p.stamp)
	binary.BigEndian.PutUint16(body[14:], checksum(body[:14]))
	return append(data, body[:]...)
}

func (p *packet) read(data []byte) error {
	if checksum(data[:14]) != binary.BigEndian.Uint16(data[14:]) {
		return errCorrupt
	}
	*p = packet{binary.BigEndian.Uint32(data), binary.BigEndian.Uint16(data[4:]), binary.LittleEndian.Uint64(data[6:])}
	return nil
}

func main() {
	var data []byte
	corrupt, total := 0, uint64(0)
	for round := range 1500 {
		data = data[:0]
		for i := range 1000 {
			data = packet{uint32(i), uint16(round), uint64(i * round)}.appendTo(data)
		}
		data[round] ^= 1
		for rest := data; len(rest) > 0; rest = rest[16:] {
			var p packet
			if err := p.read(rest); errors.Is(err, errCorrupt) {
				corrupt++
			}
			total += p.stamp
		}
	}
	fmt.Println(corrupt, total)
}
