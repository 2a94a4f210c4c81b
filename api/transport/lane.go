package transport

import (
	"runtime"
	"sync"

	"tua/internal/deepstack"
)

// lane runs jobs one at a time, in order, on a goroutine that lives only while there are any.
type lane struct {
	mu      sync.Mutex
	jobs    []func()
	running bool
}

func (l *lane) push(job func()) {
	l.mu.Lock()
	wasIdle := !l.running
	l.jobs, l.running = append(l.jobs, job), true
	l.mu.Unlock()
	if wasIdle {
		go l.work()
		runtime.Gosched() // The job takes this thread, since waking another may take half a millisecond.
	}
}

// wait returns when the jobs pushed so far are done.
func (l *lane) wait() {
	done := make(chan struct{})
	l.push(func() { close(done) })
	<-done
}

func (l *lane) work() {
	deepstack.Reserve()
	for job := l.pop(); job != nil; job = l.pop() {
		job()
	}
}

func (l *lane) pop() func() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.jobs) == 0 {
		l.jobs, l.running = nil, false
		return nil
	}
	job := l.jobs[0]
	l.jobs[0], l.jobs = nil, l.jobs[1:]
	return job
}
