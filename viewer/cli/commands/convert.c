#include "cli/command.h"

const struct command convert_command = {
    .name = "convert", .arguments = "", .summary = "", .example = "", .min_arguments = 99};
