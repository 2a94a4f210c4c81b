; Later patterns win.

(identifier) @variable

((identifier) @variable.builtin
  (#any-of? @variable.builtin "self" "super" "_G" "_ENV"))

(parameter name: (identifier) @variable.parameter)
(field_expression name: (identifier) @property)
(named_entry name: (identifier) @property)
(named_member name: (identifier) @property)
(class_field name: (identifier) @property)
(attribute (identifier) @attribute)
(label (identifier) @label)
(goto_statement (identifier) @label)

(local_function name: (identifier) @function)
(function_name (identifier) @function .)
(method name: (identifier) @function.method)
(signature name: (identifier) @function.method)
(call callee: (identifier) @function.call !method)
(call callee: (field_expression name: (identifier) @function.call) !method)
(call method: (identifier) @function.method.call)

(named_type (identifier) @type)
(type_name (identifier) @type)
(type_parameter name: (identifier) @type)
(import_list (identifier) @type)
(type_alias name: (identifier) @type.definition)
(enum_declaration name: (identifier) @type.definition)
(class_declaration name: (identifier) @type.definition)
(protocol_declaration name: (identifier) @type.definition)

((named_type . (identifier) @type.builtin)
  (#any-of? @type.builtin "any" "boolean" "number" "string" "Self" "Readonly"))

[
  "break" "do" "else" "elseif" "end" "for" "function" "if" "in" "local" "repeat" "return" "then" "until" "while"
  "as" "extends" "from" "implements"
  (class_keyword) (enum_keyword) (export_keyword) (final_keyword) (global_keyword) (goto_keyword) (import_keyword)
  (open_keyword) (override_keyword) (protocol_keyword) (type_keyword)
] @keyword

["and" "not" "or" (is_keyword)] @keyword.operator

[
  "+" "-" "*" "/" "//" "%" "^" "#" "&" "~" "|" "<<" ">>" ".." "==" "~=" "<" "<=" ">" ">=" "=" "+=" "-=" "*=" "/=" "%="
  "->" "?" (optional_mark)
] @operator

["(" ")" "[" "]" "{" "}"] @punctuation.bracket
["," ";" "." ":" "::" (label_start)] @punctuation.delimiter

["nil" "..."] @constant.builtin
["true" "false"] @boolean
(number) @number
[(string) (long_string)] @string
[(comment) (long_comment) (shebang)] @comment

((comment) @comment.documentation
  (#match? @comment.documentation "^---"))
