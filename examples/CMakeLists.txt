# The C and C++ examples, from an unpacked archive or from a checkout after `make`:
#
#   cmake -S examples -B out && cmake --build out
#
# The library is copied beside them. For Visual Studio and the x86 archive, add -A Win32.
cmake_minimum_required(VERSION 3.13)
project(tablesink_examples C CXX)
set(CMAKE_C_STANDARD 99)

get_filename_component(root .. ABSOLUTE)
find_library(TABLESINK_LINK tablesink PATHS "${root}/lib" "${root}/build" NO_DEFAULT_PATH)
if(NOT TABLESINK_LINK)
    message(FATAL_ERROR "There is no library in ${root}/lib. In a checkout, run make first.")
endif()
if(WIN32)
    configure_file("${root}/bin/tablesink.dll" . COPYONLY)
else()
    configure_file("${TABLESINK_LINK}" . COPYONLY)
    set(CMAKE_BUILD_RPATH "$ORIGIN")
    find_package(Threads REQUIRED)
    link_libraries(Threads::Threads ${CMAKE_DL_LIBS})
endif()

# The expression keeps Visual Studio from adding a folder for each configuration.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_BINARY_DIR}>")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
include_directories("${root}/include")
if(MSVC)
    add_compile_options(/utf-8)
elseif(MINGW)
    # True of the stand-in, which is built here too. A real frame is nearly always Visual C++'s.
    add_compile_definitions(TABLESINK_FRAME_IS_MINGW)
    add_link_options(-static-libgcc -static-libstdc++)
endif()

# Hosts that link the library.
set(linked minimal logic)
if(UNIX)
    list(APPEND linked durable)
endif()
foreach(example ${linked})
    add_executable(${example} c/${example}.c)
    target_link_libraries(${example} "${TABLESINK_LINK}")
endforeach()

# A host that loads it.
file(GLOB frame_sources c/frame/*.c)
add_executable(frame ${frame_sources})

# A stand-in for a 网狐 frame, and two modules for it. They run on its virtual clock.
add_executable(host cpp/host.cpp)
foreach(module doudizhu any_game)
    add_library(${module} MODULE cpp/${module}.cpp)
    set_target_properties(${module} PROPERTIES PREFIX "")
    target_compile_options(${module} PRIVATE
        "$<IF:$<BOOL:${MSVC}>,/FI,-include>${CMAKE_CURRENT_SOURCE_DIR}/cpp/frame/virtual_clock.hpp")
endforeach()
set(CHAIRS 4 CACHE STRING "The chairs at a table of any_game")
target_compile_definitions(any_game PRIVATE CHAIRS=${CHAIRS})
