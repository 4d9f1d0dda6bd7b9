"""Which frames belong to a runtime, a library or the recorder, and not to the application."""

from __future__ import annotations

import re
from functools import lru_cache

from trailview.model.frames import Frame

# The patterns stay text until a frame needs them, since compiling them all would slow every start.
_INSTALLED = (
    r"node_modules[/\\_]|bower_components/|(?:site|dist)-packages[/\\]|vite/deps/|/vendor-chunks/|/\.yarn/|/gems/"
    r"|[/\\][lL]ib(?:64)?[/\\](?:python|ruby)|[/\\]Python3\d*[/\\]Lib[/\\]|/vendor/.*\.php$"
    r"|(?:^|/)(?:crumbtrail-(?:core|node|react|react-native|capacitor|tauri)|@crumbtrail|next/dist)/"
)
_BUILT_IN = (
    "node:", "internal/", "ext:", "bun:", "<anonymous>", "<frozen ", "<string>", "[native code]", "self-hosted",
    "resource:", "webpack/runtime", "webpack/bootstrap", "@vite/", "@react-refresh", "InternalBytecode.js", "dart:",
    "dart-sdk/", "org-dartlang-sdk:", "debugger eval code", "webkit-masked-url:",
)  # fmt: skip
_RECORDER_FUNCTIONS = ("instrumentedConsole", "instrumentedFetch", "captureCallStack", "patchedError")

_LIBRARY_HOSTS = (
    "unpkg.com", "jsdelivr.net", "cdnjs.cloudflare.com", "esm.sh", "esm.run", "skypack.dev", "jspm.io",
    "code.jquery.com", "ajax.googleapis.com", "ajax.aspnetcdn.com", "bootstrapcdn.com", "cdn.tailwindcss.com",
    "gstatic.com", "d3js.org", "cdn.datatables.net", "cdn.plot.ly", "code.highcharts.com", "sentry-cdn.com",
    "datadoghq-browser-agent.com", "js-agent.newrelic.com",
)  # fmt: skip
_LIBRARY_NAMES = (
    r"jquery(?:[.-]ui)?|react(?:-dom)?|preact|vue(?:-router)?|vuex|pinia|angular|svelte|lit|alpine(?:js)?|htmx|axios"
    r"|lodash|underscore|backbone|knockout|ember|rxjs|moment|d3|bootstrap\.bundle|zone(?:-evergreen)?|crumbtrail"
)
_LIBRARY_BUILDS = r"v?\d+|min|slim|umd|iife|esm|browser|bundler|bundle|global|runtime|prod|production|development"
_SERVED_LIBRARY = (
    rf"(?:^|/)(?:{_LIBRARY_NAMES})(?:[.-](?:{_LIBRARY_BUILDS}))*\.m?js$"
    r"|(?:^|/)(?:[\w.]+[-~.])?(?:vendors?|polyfills?)(?:[-~.][\w~.-]+)?\.m?js$"
    r"|(?:^|/)(?:framework|runtime|webpack)[-~.][\w~.-]+\.m?js$"
    r"|(?:^|/)vendors?/|_next/static/chunks/main-"
)

_JVM_AND_DOTNET_LIBRARIES = (
    "java.", "javax.", "jakarta.", "jdk.", "sun.", "com.sun.", "kotlin.", "kotlinx.", "scala.", "groovy.", "clojure.",
    "android.", "androidx.", "com.android.", "dalvik.", "libcore.", "com.google.", "com.facebook.", "io.flutter.",
    "com.getcapacitor.", "okhttp3.", "okio.", "retrofit2.", "com.squareup.", "dagger.", "coil.", "com.bumptech.",
    "io.reactivex.", "rx.", "reactor.", "akka.", "org.springframework.", "org.apache.", "org.eclipse.",
    "org.hibernate.", "org.jboss.", "org.glassfish.", "org.jetbrains.", "org.codehaus.", "org.aspectj.", "org.jooq.",
    "org.mybatis.", "org.postgresql.", "org.mariadb.", "org.sqlite.", "org.h2.", "org.json.", "org.junit.",
    "org.slf4j.", "org.koin.", "org.thymeleaf.", "org.quartz.", "com.mysql.", "com.mongodb.", "com.microsoft.",
    "oracle.", "redis.clients.", "io.lettuce.", "com.rabbitmq.", "com.zaxxer.", "com.fasterxml.", "tools.jackson.",
    "ch.qos.", "feign.", "graphql.", "io.netty.", "io.grpc.", "io.ktor.", "io.vertx.", "io.quarkus.", "io.micronaut.",
    "io.smallrye.", "io.undertow.", "io.micrometer.", "io.r2dbc.", "io.github.resilience4j.", "io.opentelemetry.",
    "io.sentry.", "com.amazonaws.", "software.amazon.", "com.azure.", "com.stripe.", "net.bytebuddy.",
    "ai.crumbtrail.",
    "System.", "Microsoft.", "Windows.", "Mono.", "Xamarin.", "Newtonsoft.", "Npgsql.", "MySql.", "MySqlConnector.",
    "MongoDB.", "StackExchange.", "Dapper.", "Polly.", "MediatR.", "AutoMapper.", "FluentValidation.", "Serilog.",
    "Swashbuckle.", "Grpc.", "Azure.", "Amazon.", "Hangfire.", "MassTransit.", "OpenTelemetry.", "lambda_method",
)  # fmt: skip
_GENERATED_CLASSES = ("$$SpringCGLIB$$", "CGLIB$$", "$$Lambda", "$$ExternalSynthetic", "$Proxy", "$HibernateProxy")
_SCRIPTS = (".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx", ".vue", ".svelte", ".py", ".rb", ".bundle")

_GO_FILES = r"/pkg/mod/|@v\d+\.\d|(?:^|/)vendor/|^/usr/(?:local|lib)/go[^/]*/|^_cgo_"
_GO_STANDARD_PACKAGES = (
    "bufio", "bytes", "compress", "container", "context", "crypto", "database", "encoding", "errors", "fmt", "html",
    "internal", "io", "log", "maps", "math", "net", "os", "panic", "reflect", "regexp", "runtime", "slices", "sort",
    "strconv", "strings", "sync", "syscall", "testing", "text", "time",
)  # fmt: skip

_DART_PACKAGES = (
    r"(?:package:|packages/)(?:(?:flutter|firebase|cloud|google|crumbtrail|sentry|riverpod|hooks|shared_preferences"
    r"|sqflite|hive|path_provider|url_launcher|image_picker|json)(?:_\w+)?|provider|bloc|get|get_it|go_router"
    r"|auto_route|dio|http|chopper|retrofit|graphql|gql|drift|isar|rxdart|mobx|intl|async|collection|stack_trace"
    r"|nested|sky_engine|cached_network_image)/"
)
_APPLE_IMAGES = (
    r"lib[\w+.-]+\.dylib|dyld(?:_sim)?|\?\?\?|Core[A-Z]\w+|(?:UIKit|SwiftUI|Foundation|AppKit|WebKit|Crumbtrail)\w*"
    r"|GraphicsServices|QuartzCore|CFNetwork|Combine|AttributeGraph|FrontBoardServices|HIToolbox|Flutter|Alamofire"
)


@lru_cache(1024)
def is_own(frame: Frame) -> bool:
    file = frame.file
    if file.endswith((".go", ".s")):
        return not _is_of_go(frame)
    if file.startswith(_BUILT_IN) or file == "native" or re.search(_INSTALLED, file):
        return False
    if file.endswith(".dart"):
        return not re.match(_DART_PACKAGES, file)
    if frame.origin or file.endswith(_SCRIPTS):
        return not _is_of_a_script_library(frame)
    return not _is_of_a_compiled_library(frame)


def _is_of_go(frame: Frame) -> bool:
    package = frame.function.partition("/")[0]
    if "/" not in frame.function:
        package = package.partition(".")[0]
    return package in _GO_STANDARD_PACKAGES or re.search(_GO_FILES, frame.file) is not None


def _is_of_a_script_library(frame: Frame) -> bool:
    """An app may have a source file about its vendors, so such names count only in what is served as built."""
    if frame.origin.partition(":")[0].endswith("-extension") or frame.function.endswith(_RECORDER_FUNCTIONS):
        return True
    if frame.origin.endswith(_LIBRARY_HOSTS):
        return True
    is_built = bool(frame.origin) and not frame.origin.startswith(("webpack", "file:")) and "src/" not in frame.file
    return is_built and re.search(_SERVED_LIBRARY, frame.file) is not None


def _is_of_a_compiled_library(frame: Frame) -> bool:
    if frame.function.startswith(_JVM_AND_DOTNET_LIBRARIES) or "Crumbtrail" in frame.function.partition(".")[0]:
        return True
    if any(sign in frame.function for sign in _GENERATED_CLASSES):
        return True
    return frame.line is None and re.fullmatch(_APPLE_IMAGES, frame.file) is not None
