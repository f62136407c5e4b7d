package abi

const intRegisters, floatRegisters = 9, 15
