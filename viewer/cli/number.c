#include "cli/number.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns what follows the number, or NULL if there is none. */
static const char *read_int(const char *text, int64_t *value)
{
    const char *digits = text + strspn(text, " +-");
    bool hexadecimal = digits[0] == '0' && tolower((unsigned char)digits[1]) == 'x';
    char *end;
    errno = 0;
    *value = strtoll(text, &end, hexadecimal ? 16 : 10);
    return end == text || errno ? NULL : end;
}

bool parse_int(const char *text, int64_t *value)
{
    int64_t number;
    const char *rest = read_int(text, &number);
    if (!rest || *rest)
        return false;
    *value = number;
    return true;
}

bool parse_size(const char *text, int64_t *bytes)
{
    static const char units[] = "KMG";
    int64_t number;
    const char *rest = read_int(text, &number);
    if (!rest || number < 0)
        return false;
    const char *unit = *rest ? strchr(units, toupper((unsigned char)*rest)) : NULL;
    int shift = unit ? 10 * (int)(unit - units + 1) : 0;
    if (unit)
        rest++;
    if ((*rest && strcmp(rest, "B") != 0 && strcmp(rest, "iB") != 0) || number > INT64_MAX >> shift)
        return false;
    *bytes = number << shift;
    return true;
}

bool parse_real(const char *text, double *value)
{
    char *end;
    double number = strtod(text, &end);
    if (end == text || *end || !isfinite(number))
        return false;
    *value = number;
    return true;
}
