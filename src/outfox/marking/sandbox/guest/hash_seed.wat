;; A library whose constructor runs before Python starts, which is the only way to give the build
;; a variable. Without it, sets would be in another order in every image, and marks could differ.
(module
  (@dylink.0 (mem-info (memory 32 0)))
  (import "env" "memory" (memory 1))
  (import "env" "__memory_base" (global $text i32))
  (import "env" "putenv" (func $putenv (param i32) (result i32)))
  (data (global.get $text) "PYTHONHASHSEED=0\00")
  (func (export "__wasm_call_ctors") (drop (call $putenv (global.get $text)))))
