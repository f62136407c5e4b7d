//go:build !amd64

package abi

const intRegisters, floatRegisters = 16, 16
