package main

// While a program is busy, Go's monitor thread wakes every 20 microseconds. In a virtual machine that slows a short
// check. Nothing here needs a timer that exact, so Linux may let timers run late by half a millisecond. A thread takes
// this setting from its parent, and the monitor starts before any Go code, so it is set from C.

// #include <sys/prctl.h>
//
// __attribute__((constructor)) static void tua_relax_timers(void) { prctl(PR_SET_TIMERSLACK, 500000UL); }
import "C"
