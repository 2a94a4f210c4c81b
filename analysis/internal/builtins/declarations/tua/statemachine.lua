---@meta

---@alias StateMachineCallback function

---A transition. It becomes a method of the machine.
---@class StateMachineEvent
---@field name any
---@field from? any A state, or a list of them.
---@field to? any

---The states and transitions of a machine.
---@class StateMachineOptions
---@field initial? any The first state.
---@field events StateMachineEvent[]
---@field callbacks? any Functions to run on transitions, by name.

---A finite state machine, with a method for each of its events.
---@class StateMachine
---@field current any The current state.
---@field currentTransitioningEvent any The event that is under way.
---@field asyncState any How far a paused transition has come.
---@field events any
---@field options any
---@field NONE any
---@field ASYNC any What a callback returns to pause a transition.
local StateMachine = {}

---Tells whether an event may fire in the current state.
---@param event? any
---@param ... any
---@return any ...
function StateMachine:can(event, ...) end

---Abandons a paused transition.
---@param event? any
---@param ... any
---@return any ...
function StateMachine:cancelTransition(event, ...) end

---Tells whether an event may not fire in the current state.
---@param event? any
---@param ... any
---@return any ...
function StateMachine:cannot(event, ...) end

---Tells whether the machine is in a state.
---@param state? any
---@param ... any
---@return any ...
function StateMachine:is(state, ...) end

---Describes the machine in Graphviz's language.
---@param filename? any
---@param ... any
---@return any ...
function StateMachine:todot(filename, ...) end

---Continues a paused transition.
---@param event? any
---@param ... any
---@return any ...
function StateMachine:transition(event, ...) end

---Creates a finite state machine.
---@param options StateMachineOptions
---@return StateMachine
function stateMachine(options) end
