package pointsto

import "slices"

// task is an effect that the solver runs, and runs again when what it read has changed.
type task struct {
	unit     *unit
	term     int32 // or, for a plain store, its place in unit.plain
	function int32
	id       taskID
	isPlain  bool
	declares bool // it may make a class, and so goes before the others
	waits    bool
}

// taskID is one more than a task's place in solver.tasks. Zero is none.
type taskID int32

// queue is the tasks that wait for their turn, oldest first.
type queue struct {
	tasks []taskID
	next  int
}

func (q *queue) isEmpty() bool { return q.next == len(q.tasks) }

func (q *queue) push(id taskID) {
	if len(q.tasks) == cap(q.tasks) && q.next > len(q.tasks)/2 {
		q.tasks, q.next = slices.Delete(q.tasks, 0, q.next), 0
	}
	q.tasks = append(q.tasks, id)
}

func (q *queue) pop() taskID {
	q.next++
	return q.tasks[q.next-1]
}

// readers is a list of the tasks that have read something, latest first. Most have just one. The rest share
// solver.links, which is dropped whole once the project is solved.
type readers struct {
	task    taskID
	earlier int32 // in solver.links; zero for none
}

// join adds the running task to a list, unless it was the last to be added.
func (s *solver) join(r *readers) {
	switch r.task {
	case s.task.id:
	case 0:
		r.task = s.task.id
	default:
		at := s.freeLinks
		if at == 0 {
			at, s.links = int32(len(s.links)), append(s.links, readers{})
		}
		s.freeLinks, s.links[at], *r = s.links[at].earlier, *r, readers{s.task.id, at}
	}
}

// take empties a list, and returns its tasks, oldest first. They last until the next call.
func (s *solver) take(r *readers) []taskID {
	taken := s.taken[:0]
	if r.task != 0 {
		taken = append(taken, r.task)
	}
	for at := r.earlier; at != 0; {
		link := &s.links[at]
		taken = append(taken, link.task)
		at, link.earlier, s.freeLinks = link.earlier, s.freeLinks, at
	}
	slices.Reverse(taken)
	*r, s.taken = readers{}, taken
	return taken
}

func (s *solver) wake(r *readers) {
	if r.task != 0 {
		for _, id := range s.take(r) {
			s.enqueue(id)
		}
	}
}

func (s *solver) addTask(t task) {
	t.id = taskID(len(s.tasks) + 1)
	s.tasks = append(s.tasks, t)
	s.enqueue(t.id)
}

func (s *solver) enqueue(id taskID) {
	switch {
	case s.queued[id]:
	case s.tasks[id-1].declares:
		s.urgent.push(id)
	default:
		s.queue.push(id)
	}
	s.queued[id] = true
}
