#include "core/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    KEPT_DIGITS = 40, /* far more than a double holds */
    EXACT_DIGITS = 15,
    EXACT_POWER = 22,
    LARGEST_EXPONENT = 100000
};

static const double tens[EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                             1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                             1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* A number as whole digits times a power of ten, which strtod reads alike in every locale. */
struct decimal {
    char digits[KEPT_DIGITS + 24];
    int count;
    int64_t exponent;
};

static double value_of(struct decimal *decimal)
{
    if (decimal->count > EXACT_DIGITS || llabs(decimal->exponent) > EXACT_POWER) {
        snprintf(decimal->digits + decimal->count, 24, "e%lld", (long long)decimal->exponent);
        return strtod(decimal->digits, NULL);
    }
    int64_t whole = 0;
    for (int i = 0; i < decimal->count; i++)
        whole = 10 * whole + (decimal->digits[i] - '0');
    double power = tens[llabs(decimal->exponent)];
    return decimal->exponent < 0 ? (double)whole / power : (double)whole * power;
}

static bool is_digit(const char *at, const char *end)
{
    return at < end && *at >= '0' && *at <= '9';
}

static const char *read_digits(const char *at, const char *end, bool after_point,
                               struct decimal *decimal)
{
    for (; is_digit(at, end); at++) {
        decimal->exponent -= after_point;
        if (decimal->count == KEPT_DIGITS)
            decimal->exponent++;
        else if (decimal->count > 0 || *at != '0')
            decimal->digits[decimal->count++] = *at;
    }
    return at;
}

static const char *read_exponent(const char *start, const char *end, struct decimal *decimal)
{
    if (end - start < 2 || (*start != 'e' && *start != 'E'))
        return start;
    const char *at = start + 1 + (start[1] == '-' || start[1] == '+');
    if (!is_digit(at, end))
        return start;
    int64_t exponent = 0;
    for (; is_digit(at, end); at++)
        exponent = exponent > LARGEST_EXPONENT ? exponent : 10 * exponent + (*at - '0');
    decimal->exponent += start[1] == '-' ? -exponent : exponent;
    return at;
}

size_t read_real(const char *text, size_t size, double *value)
{
    const char *end = text + size, *first = text + (size && (*text == '-' || *text == '+'));
    /* Most numbers are short and whole. */
    const char *at = first;
    uint32_t whole = 0;
    for (; is_digit(at, end); at++)
        whole = 10 * whole + (uint32_t)(*at - '0');
    if (at > first && at - first < 10 && at < end && *at != '.' && *at != 'e' && *at != 'E') {
        *value = *text == '-' ? -(double)whole : whole;
        return (size_t)(at - text);
    }
    struct decimal decimal;
    decimal.count = 0;
    decimal.exponent = 0;
    at = read_digits(first, end, false, &decimal);
    if (at < end && *at == '.' && (at > first || is_digit(at + 1, end)))
        at = read_digits(at + 1, end, true, &decimal);
    if (at == first)
        return 0;
    at = read_exponent(at, end, &decimal);
    *value = *text == '-' ? -value_of(&decimal) : value_of(&decimal);
    return (size_t)(at - text);
}

/* `whole` over 10 to the power of `decimals`. */
static size_t write_number(char *text, bool negative, uint64_t whole, int decimals)
{
    while (decimals > 0 && whole % 10 == 0) {
        whole /= 10;
        decimals--;
    }
    char backwards[32];
    int count = 0;
    for (; whole || count <= decimals; whole /= 10)
        backwards[count++] = (char)('0' + whole % 10);
    char *out = text;
    if (negative)
        *out++ = '-';
    while (count-- > 0) {
        *out++ = backwards[count];
        if (count == decimals && count > 0)
            *out++ = '.';
    }
    *out = '\0';
    return (size_t)(out - text);
}

static struct number_text spell(bool negative, uint64_t whole, int decimals)
{
    struct number_text number;
    number.length = write_number(number.text, negative, whole, decimals);
    return number;
}

size_t write_int(char *text, int64_t value)
{
    return write_number(text, value < 0, value < 0 ? 0 - (uint64_t)value : (uint64_t)value, 0);
}

struct number_text int_text(int64_t value)
{
    struct number_text number;
    number.length = write_int(number.text, value);
    return number;
}

static struct number_text with_digits(double value, int digits)
{
    char printed[40];
    snprintf(printed, sizeof printed, "%.*g", digits, value);
    struct number_text number = {0};
    for (const char *at = printed; *at; at++)
        if (strchr("0123456789+-einfa", *at))
            number.text[number.length++] = *at;
        else if (!strchr(number.text, '.'))
            number.text[number.length++] = '.';
    return number;
}

struct number_text real_text(double value, int decimals)
{
    double whole = round(fabs(value) * tens[decimals]);
    return whole < 1e18 ? spell(value < 0 && whole > 0, (uint64_t)whole, decimals)
                        : with_digits(value, 17);
}

/* Five decimals are finer than 1/65536, so the search ends there. */
struct number_text fx_text(podfmt_fx value)
{
    uint64_t size = (uint64_t)llabs(value), power = 1;
    for (int decimals = 0;; decimals++, power *= 10) {
        uint64_t whole = (size * power + PODFMT_FX_ONE / 2) / PODFMT_FX_ONE;
        if ((2 * whole * PODFMT_FX_ONE + power) / (2 * power) == size)
            return spell(value < 0, whole, decimals);
    }
}

struct number_text f32_text(float value)
{
    double size = fabs((double)value), again = 0;
    if (size == 0 || (size >= 1e-4 && size < 1e7))
        for (int decimals = 0; decimals <= 13; decimals++) {
            double whole = round(size * tens[decimals]);
            if ((float)(whole / tens[decimals]) == (float)size)
                return spell(signbit(value) != 0, (uint64_t)whole, decimals);
        }
    for (int digits = 1;; digits++) {
        struct number_text number = with_digits(value, digits);
        read_real(number.text, number.length, &again);
        if (digits == 9 || (float)again == value)
            return number;
    }
}
