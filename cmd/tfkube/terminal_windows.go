package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes asks a console to act on ANSI sequences, which an old one cannot.
func enableEscapes(stream *os.File) bool {
	var mode uint32
	console := windows.Handle(stream.Fd())
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
