/* Assertions on the library's results. Each function asserts that its calls worked, and what it
 * returns lasts until the program ends. */
#ifndef TESTS_EXPECT_H
#define TESTS_EXPECT_H

#include "bytes.h"

#include <podfmt/podfmt.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

#include <cmocka.h>

/* As sprintf, for paths and the words of messages. */
const char *spelled(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Calls. Each is given `&failure`. */

extern podfmt_error failure;

bool ended_with(podfmt_status status, podfmt_status expected, const char *words);
bool text_has(const char *text, const char *words);

#define assert_ok(call) assert_true(ended_with(call, PODFMT_OK, ""))
#define assert_fails(call, code, words) assert_true(ended_with(call, PODFMT_ERROR_##code, words))
#define assert_no_handle(call, error_code, words)                                                  \
    assert_fails((call) ? PODFMT_OK : failure.code, error_code, words)
#define assert_edit_fails(file, call, code, words)                                                 \
    do {                                                                                           \
        struct bytes before_edit = saved_bytes(file);                                              \
        assert_fails(call, code, words);                                                           \
        assert_saves_as(file, before_edit);                                                        \
    } while (0)

/* Files. Those of tests/data go by their names. */

podfmt_options *options_with(podfmt_option option, int64_t value);
podfmt_options *options_for_name(const char *name);

podfmt_file *lasting_file(podfmt_file *file);
podfmt_file *new_file(podfmt_kind kind, int32_t version, podfmt_release release);
podfmt_file *load_bytes(struct bytes bytes, const char *name);
podfmt_file *load_data(const char *name);
struct bytes data_bytes(const char *name);
struct bytes saved_bytes(const podfmt_file *file);

/* Saves the file, and loads it again under the name of its version. */
podfmt_file *reloaded(const podfmt_file *file);

void assert_same_bytes(struct bytes bytes, struct bytes expected);
void assert_saves_as(const podfmt_file *file, struct bytes expected);
void assert_layout(const podfmt_file *file, podfmt_layout expected);
podfmt_kind detected_kind(struct bytes bytes, const char *name);

/* Loading and streaming both fail, and the reader calls nothing. Leaves the error in `failure`. */
bool is_refused(struct bytes bytes, const char *name, podfmt_status code, const char *words);
#define assert_refused(bytes, code, words)                                                         \
    assert_true(is_refused(bytes, NULL, PODFMT_ERROR_##code, words))

/* The messages of podfmt_check, each ended by a newline. */
const char *warnings_of(const podfmt_file *file);
#define assert_warns(file, words) assert_true(text_has(warnings_of(file), words))
#define assert_no_warnings(file) assert_string_equal(warnings_of(file), "")

/* The same without what a file from podfmt_file_new gets for being blank, or for its small blocks.
 */
const char *new_warnings_of(const podfmt_file *file);
#define assert_no_new_warnings(file) assert_string_equal(new_warnings_of(file), "")

/* Without those of shapes, for a file by the page: its numbers only tell its fields apart. */
const char *field_warnings_of(const podfmt_file *file);

/* Fields */

double number_at(const podfmt_file *file, const char *path);
size_t count_at(const podfmt_file *file, const char *path);
const char *text_at(const podfmt_file *file, const char *path);
struct bytes bytes_at(const podfmt_file *file, const char *path);
podfmt_field field_at(const podfmt_file *file, const char *path); /* without its pointers */
bool has_field(const podfmt_file *file, const char *path);

/* A member's path is relative to a parent, which may be "". */
struct member {
    const char *path;
    double number;
};
bool has_numbers(const podfmt_file *file, const char *parent, const struct member *members,
                 size_t count);
bool has_list(const podfmt_file *file, const char *path, const double *numbers, size_t count);
void set_members(podfmt_file *file, const char *parent, const struct member *members, size_t count);

#define assert_numbers(file, parent, ...)                                                          \
    assert_true(has_numbers(file, parent, ARRAY(struct member, __VA_ARGS__)))
#define assert_number(file, path, number) assert_numbers(file, "", {path, number})
#define assert_list(file, path, ...) assert_true(has_list(file, path, ARRAY(double, __VA_ARGS__)))
#define assert_count(file, path, count) assert_int_equal(count_at(file, path), count)
#define assert_text(file, path, text) assert_string_equal(text_at(file, path), text)
#define assert_bytes(file, path, literal)                                                          \
    assert_same_bytes(bytes_at(file, path), bytes_of(literal, sizeof(literal) - 1))
#define assert_vec3(vector, ...)                                                                   \
    assert_memory_equal(&(vector), (&(podfmt_vec3){__VA_ARGS__}), sizeof(podfmt_vec3))

#define set_numbers(file, parent, ...) set_members(file, parent, ARRAY(struct member, __VA_ARGS__))
#define set_number(file, path, number) assert_ok(podfmt_set_real(file, path, number, &failure))
#define set_text(file, path, text) assert_ok(podfmt_set_text(file, path, text, &failure))
#define set_bytes(file, path, data, size)                                                          \
    assert_ok(podfmt_set_bytes(file, path, data, size, &failure))
#define insert_items(file, path, index, count)                                                     \
    assert_ok(podfmt_insert(file, path, index, count, &failure))
#define remove_items(file, path, index, count)                                                     \
    assert_ok(podfmt_remove(file, path, index, count, &failure))

/* Containers, and damage */

struct bytes wrapped(struct bytes payload, uint32_t key, uint32_t block_size);
struct bytes unwrapped(struct bytes file);

/* Where a field lies in the file, or in a container's payload. */
size_t offset_of_field(struct bytes file, const char *path);

/* A copy with a word replaced, at an offset as above. A container's checksums are made right. */
struct bytes with_word(struct bytes file, size_t offset, uint32_t word);
struct bytes with_field(struct bytes file, const char *path, uint32_t word);

#endif
