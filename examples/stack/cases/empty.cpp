Stack stack;
stack.push(5);
cout << stack.empty();
stack.pop();
cout << stack.empty() << "\n";
