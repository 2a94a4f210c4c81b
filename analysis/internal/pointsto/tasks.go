package pointsto

// task is an effect that the solver runs, and runs again when what it read has changed.
type task struct {
	unit     *unit
	term     int32 // or, for a plain store, its place in unit.plain
	function int32
	id       taskID
	isPlain  bool
	waits    bool
}

// taskID is one more than a task's place in solver.tasks. Zero is none.
type taskID uint32

// readers is a list of the tasks that have read something. Most have just one. The rest share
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

// wake empties a list, and queues its tasks.
func (s *solver) wake(r *readers) { s.wakeBut(r, 0) }

func (s *solver) wakeBut(r *readers, spared taskID) {
	for next := *r; next.task != 0; {
		if next.task != spared {
			s.enqueue(next.task)
		}
		at := next.earlier
		if next = s.links[at]; at != 0 {
			s.links[at].earlier, s.freeLinks = s.freeLinks, at
		}
	}
	*r = readers{}
}

func (s *solver) addTask(t task) {
	t.id = taskID(len(s.tasks) + 1)
	s.tasks = append(s.tasks, t)
	s.enqueue(t.id)
}

func (s *solver) enqueue(id taskID) {
	if id <= s.declaring {
		s.urgent.push(id)
	} else {
		s.queue.push(id)
	}
}
