//! Builds what the browser downloads and lists it in `assets.rs`, so that one binary holds it all.

use std::{
    env,
    fmt::Write as _,
    fs::{self, File},
    hash::{DefaultHasher, Hash, Hasher},
    io::copy,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

const TARGET: &str = "wasm32-unknown-unknown";
const STYLES: [&str; 6] =
    ["base.css", "game.css", "tiles.css", "group.css", "study.css", "pronouns.css"];

fn main() -> Result<()> {
    for input in ["app", "model/src", "style", "server/web/scripts", "Cargo.lock", ".cargo"] {
        println!("cargo::rerun-if-changed=../../{input}");
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let joined = |names: &[&str]| {
        let sheets = names.iter().map(|name| fs::read(Path::new("../../style").join(name)));
        sheets.collect::<Result<Vec<_>, _>>().map(|sheets| sheets.concat())
    };
    let mut assets = vec![
        ("style.css", "text/css", joined(&STYLES)?),
        ("icon.svg", "image/svg+xml", fs::read("../../style/icon.svg")?),
    ];
    assets.push(("show.css", "text/css", joined(&["show.css", "stage.css", "projector.css"])?));
    for name in ["parts.js", "playground.js", "stage.js", "stage-keys.js", "stage-link.js"] {
        assets.push((name, "text/javascript", fs::read(Path::new("scripts").join(name))?));
    }
    assets.push(("home.css", "text/css", fs::read("../../style/home.css")?));
    for name in ["presses.js", "keyboard.js", "home.js", "visit.js", "visits.js"] {
        assets.push((name, "text/javascript", fs::read(Path::new("scripts").join(name))?));
    }
    // Clippy runs nothing, so it is spared the wasm build.
    if env::var_os("CLIPPY_ARGS").is_none() {
        build_wasm(&out)?;
        let script = fs::read_to_string(out.join("app.js"))? + "\n__wbg_init();\n";
        assets.push(("app.js", "text/javascript", script.into_bytes()));
        assets.push(("app_bg.wasm", "application/wasm", fs::read(out.join("app_bg.wasm"))?));
    }
    println!("cargo::rerun-if-env-changed=CLIPPY_ARGS");

    let mut hasher = DefaultHasher::new();
    assets.hash(&mut hasher);
    let mut listing = format!("pub const PATH: &str = \"/assets/{:016x}\";\n", hasher.finish());
    listing += "static ASSETS: &[Asset] = &[\n";
    for (name, media_type, mut plain) in assets {
        if ["text/css", "text/javascript"].contains(&media_type) {
            plain = without_comments(str::from_utf8(&plain)?).into_bytes();
        }
        write!(listing, "Asset {{ name: {name:?}, media_type: {media_type:?}, ")?;
        for (encoding, path) in encode(name, &plain, &out)? {
            write!(listing, "{encoding}: include_bytes!({path:?}), ")?;
        }
        listing += "},\n";
    }
    Ok(fs::write(out.join("assets.rs"), listing + "];\n")?)
}

/// Drops the comments that start a line, which are most of what a minifier would save.
fn without_comments(text: &str) -> String {
    let (mut kept, mut is_inside) = (String::new(), false);
    for mut line in text.split_inclusive('\n') {
        if is_inside || line.trim_start().starts_with("/*") {
            let rest = line.split_once("*/").map(|(_, rest)| rest);
            (is_inside, line) = (rest.is_none(), rest.unwrap_or_default());
        }
        if !line.trim_start().starts_with("//") {
            kept += line;
        }
    }
    kept
}

/// Writes an asset in each encoding, unless it is unchanged: compressing the wasm takes seconds.
fn encode(name: &str, plain: &[u8], out: &Path) -> Result<[(&'static str, PathBuf); 3]> {
    let files = ["gzip", "brotli", "plain"]
        .map(|encoding| (encoding, out.join(format!("{name}.{encoding}"))));
    let [(_, gzip), (_, brotli), (_, written)] = &files;
    if fs::read(written).ok().as_deref() != Some(plain) {
        _ = fs::remove_file(written);
        copy(
            &mut flate2::read::GzEncoder::new(plain, flate2::Compression::best()),
            &mut File::create(gzip)?,
        )?;
        copy(&mut brotli::CompressorReader::new(plain, 4096, 11, 22), &mut File::create(brotli)?)?;
        fs::write(written, plain)?;
    }
    Ok(files)
}

fn build_wasm(out: &Path) -> Result<()> {
    // OUT_DIR is TARGET/PROFILE/build/PACKAGE/out. The outer build holds the lock on TARGET itself.
    let target_dir = out.ancestors().nth(4).context("OUT_DIR has moved")?.join("browser");
    let status = Command::new(env::var("CARGO")?)
        .args(["build", "--locked", "-p", "deixis-pages"])
        .args(["--profile", "wasm", "--target", TARGET, "--target-dir"])
        .arg(&target_dir)
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status()?;
    ensure!(
        status.success(),
        "the pages did not build; they need `rustup target add {TARGET}`, or use ./run"
    );

    let wasm = target_dir.join(TARGET).join("wasm/deixis_pages.wasm");
    let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    if modified(&out.join("app.js")) > modified(&wasm) {
        return Ok(());
    }
    let mut bound = wasm_bindgen_cli_support::Bindgen::new()
        .input_path(wasm)
        .out_name("app")
        .web(true)?
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    // Each import's name ends in a hash, which no compression shortens.
    let mut script = bound.js().to_owned();
    for (number, import) in bound.wasm_mut().imports.iter_mut().enumerate() {
        let (long, short) = (format!("{}:", import.name), format!("_{number}"));
        ensure!(script.matches(&long).count() == 1, "the script has no one import {long}");
        script = script.replace(&long, &format!("{short}:"));
        import.name = short;
    }
    fs::write(out.join("app_bg.wasm"), bound.wasm_mut().emit_wasm())?;
    Ok(fs::write(out.join("app.js"), script)?)
}
