/* Numbers to and from text, with a decimal point in any locale. */
#ifndef CORE_NUMBER_H
#define CORE_NUMBER_H

#include <podfmt/records.h>
#include <stdbool.h>

/* Reads the decimal number that `size` bytes start with, such as -.5 or 1e3, to the nearest double.
 * Returns the bytes that it took: 0 if there is none. */
size_t read_real(const char *text, size_t size, double *value);

/* Returned by value, so `fx_text(radius).text` can stand among a call's arguments. */
struct number_text {
    char text[40];
    size_t length;
};

struct number_text int_text(int64_t value);

/* The same in place, which is faster. `text` has room for INT_ROOM. Returns the length. */
#define INT_ROOM sizeof "-9223372036854775808"
size_t write_int(char *text, int64_t value);

/* Rounded to at most `decimals`, up to 9, without zeros at the end. */
struct number_text real_text(double value, int decimals);

/* Both have the fewest digits that give the same bits again: 0.55, not 0.5500030518. Only a float
 * that is very large or small has an exponent. */
struct number_text fx_text(podfmt_fx value);
struct number_text f32_text(float value);

#endif
