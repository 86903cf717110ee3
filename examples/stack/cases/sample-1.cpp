Stack stack;
stack.push(1);
stack.push(2);
cout << stack.pop() << "\n";
cout << stack.pop() << "\n";
