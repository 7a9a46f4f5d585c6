//! A starter adapter. Copy this folder, call your engine at the two marked places, and run
//!
//!     cargo build --release && impulseref run -- target/release/adapter
use serde_json::{json, Value};

/// The "out", or the reason why your engine cannot stage the case.
type Reply = Result<Value, &'static str>;

fn number(value: &Value) -> f64 {
    value.as_f64().expect("a number")
}

fn vector(value: &Value) -> [f64; 2] {
    [number(&value[0]), number(&value[1])]
}

fn mass2d(case: &Value) -> Reply {
    let shape = &case["shape"];
    if shape["type"] != "circle" {
        return Err("only circles");
    }
    // YOUR ENGINE HERE: make the shape and read its mass properties. These lines stand in for it.
    let squared = number(&shape["radius"]).powi(2);
    let mass = number(&case["density"]) * std::f64::consts::PI * squared;
    Ok(json!({"mass": mass, "centroid": shape["center"], "inertia": mass * squared / 2.0}))
}

fn impulse2d(case: &Value) -> Reply {
    let rough = case["friction"].as_f64().unwrap_or(0.0) > 0.0 || case["law"] == "tangential";
    if rough || !case["point_b"].is_null() {
        return Err("only frictionless impacts at one point");
    }
    // YOUR ENGINE HERE: make the bodies, hand the solver the contact, step, and read the velocities.
    // The rest stands in for it. The normal points from a to b and need not be unit.
    let ([px, py], [nx, ny]) = (vector(&case["point"]), vector(&case["normal"]));
    let inverse = |x: f64| if x == 0.0 { 0.0 } else { 1.0 / x }; // 0 means immovable
    let (mut closing, mut k) = (0.0, 0.0);
    let sides = [("a", -1.0), ("b", 1.0)].map(|(name, sign)| {
        let body = &case[name];
        let ([x, y], [vx, vy]) = (vector(&body["position"]), vector(&body["velocity"]));
        let (arm, spin) = ((px - x) * ny - (py - y) * nx, number(&body["angular_velocity"]));
        let (push, turn) = (inverse(number(&body["mass"])), inverse(number(&body["inertia"])) * arm);
        closing += sign * (vx * nx + vy * ny + spin * arm);
        k += push * (nx * nx + ny * ny) + turn * arm;
        (name, vx, vy, spin, sign * push, sign * turn)
    });
    let bounce = 1.0 + number(&case["restitution"]);
    let j = if closing < 0.0 && k > 0.0 { -bounce * closing / k } else { 0.0 };
    let mut out = json!({"impulse": [j * nx, j * ny]});
    for (name, vx, vy, spin, push, turn) in sides {
        let velocity = [vx + push * j * nx, vy + push * j * ny];
        out[name] = json!({"velocity": velocity, "angular_velocity": spin + turn * j});
    }
    Ok(out)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let hello = json!({"engine": "my-engine", "version": "0.1", "precision": "f64", "edition": 2,
                       "ops": ["mass2d", "impulse2d"]});
    println!("{hello}");
    for record in serde_json::Deserializer::from_reader(std::io::stdin().lock()).into_iter() {
        let record: Value = record?;
        let reply = match record["op"].as_str() {
            Some("mass2d") => mass2d(&record["in"]),
            Some("impulse2d") => impulse2d(&record["in"]),
            _ => Err("no such operation"),
        };
        // A NaN is written as null, which is judged as NaN.
        match reply {
            Ok(out) => println!("{}", json!({"id": record["id"], "out": out})),
            Err(reason) => println!("{}", json!({"id": record["id"], "skip": reason})),
        }
    }
    Ok(())
}
