@echo off
rem Runs the gatun command on the Java in JAVA_HOME or, if that is not 22 or later, on the one in PATH.
setlocal
set "GATUN_JAVA="
set "GATUN_PASSED_OVER="
if defined JAVA_HOME call :consider "%JAVA_HOME:"=%\bin\java.exe"
if not defined GATUN_JAVA for %%j in (java.exe) do call :consider "%%~$PATH:j"
if not defined GATUN_JAVA goto :missing

"%GATUN_JAVA%" --enable-native-access=ALL-UNNAMED -cp "%~dp0..\lib\*" dev.gatun.cli.Main %*
exit /b %ERRORLEVEL%

:missing
>&2 echo gatun: needs Java 22 or later.%GATUN_PASSED_OVER% Set JAVA_HOME to such a JDK.
exit /b 1

:consider
if not exist "%~1" exit /b
set "GATUN_RELEASE=0"
rem The line reads: openjdk full version "25.0.1+8"
for /f "tokens=3,4" %%u in ('call "%~1" -fullversion 2^>^&1') do if "%%u"=="version" (
    for /f "delims=.+-" %%r in ("%%~v") do set "GATUN_RELEASE=%%r"
)
if %GATUN_RELEASE% GEQ 22 set "GATUN_JAVA=%~1"
set GATUN_PASSED_OVER=%GATUN_PASSED_OVER% "%~1" is Java %GATUN_RELEASE%.
exit /b
