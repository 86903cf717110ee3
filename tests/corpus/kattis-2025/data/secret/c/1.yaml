args: ["1"]
