title: Doubling in subtasks
tag: [arithmetic]
