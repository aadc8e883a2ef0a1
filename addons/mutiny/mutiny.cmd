@echo off
rem Mutiny's command line. Start with: mutiny --help
setlocal DisableDelayedExpansion
for %%D in ("%~dp0.") do set "ADDON=%%~fD"

set "PROGRAM="
if defined GODOT goto named
for %%N in (godot.exe godot4.exe) do if not defined PROGRAM set "PROGRAM=%%~$PATH:N"
rem The editor writes down its own path, since few people have Godot on the PATH.
for %%R in ("%ADDON%\..\..\.godot\mutiny\godot-path" "%ADDON%\..\..\godot\mutiny\godot-path") do (
    if not defined PROGRAM if exist %%R set /p PROGRAM=<%%R
)
if defined PROGRAM if exist "%PROGRAM%" goto launch
>&2 echo error: Godot was not found; set GODOT to its program, put godot on the PATH, or open the project once with the Mutiny plugin enabled
exit /b 2

:named
set "PROGRAM=%GODOT:"=%"
if exist "%PROGRAM%" goto launch
for %%N in ("%PROGRAM%" "%PROGRAM%.exe") do if not "%%~$PATH:N"=="" set "PROGRAM=%%~$PATH:N"
if exist "%PROGRAM%" goto launch
>&2 echo error: GODOT is "%PROGRAM%", which is not a program; set it to Godot 4.3 or later
exit /b 2

:launch
rem Godot's console build, where there is one beside it, stays attached to this window.
for %%P in ("%PROGRAM%") do if exist "%%~dpnP_console.exe" set "PROGRAM=%%~dpnP_console.exe"
rem Godot rotates its logs unless it gets a file to write to.
set "LOG=%TEMP%\mutiny-%RANDOM%%RANDOM%.log"
rem Godot leaves this folder, and PWD tells Mutiny which it was.
set "PWD=%CD%"
"%PROGRAM%" --headless --quiet --log-file "%LOG%" --path "%ADDON%\launcher\blank" -s "%ADDON%\cli.gd" -- %*
set "CODE=%ERRORLEVEL%"
del "%LOG%" 2>nul
exit /b %CODE%
