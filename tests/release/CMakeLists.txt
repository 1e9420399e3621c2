# The examples, as a project that uses an installed libpodfmt. distcheck.py builds it.
cmake_minimum_required(VERSION 3.13)
project(examples C)

find_package(podfmt 1.0 REQUIRED)

file(GLOB sources "${PROJECT_SOURCE_DIR}/../../examples/*.c")
foreach(source ${sources})
    get_filename_component(name "${source}" NAME_WE)
    add_executable(${name} "${source}")
    file(STRINGS "${source}" with_exchange REGEX "podfmt/exchange.h")
    if(with_exchange)
        target_link_libraries(${name} PRIVATE ${EXCHANGE})
    else()
        target_link_libraries(${name} PRIVATE ${LIBRARY})
    endif()
endforeach()
