/* Numbers from the command line. The program never sets a locale, so the decimal mark is a point.
 */
#ifndef CLI_NUMBER_H
#define CLI_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

/* Each reads the whole of `text`, and leaves its result alone if it returns false. */

/* Decimal, or hexadecimal after 0x. */
bool parse_int(const char *text, int64_t *value);
/* A finite number. */
bool parse_real(const char *text, double *value);
/* Bytes, or KiB, MiB or GiB with K, M or G after the number. */
bool parse_size(const char *text, int64_t *bytes);

#endif
