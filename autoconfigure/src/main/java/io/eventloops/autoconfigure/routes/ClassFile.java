package io.eventloops.autoconfigure.routes;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

import org.jspecify.annotations.Nullable;

import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.Handle;
import org.springframework.asm.Label;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.Opcodes;
import org.springframework.asm.SpringAsmInfo;
import org.springframework.asm.Type;

/**
 * Reads what reflection does not tell of a class: each method's lines, and the lambdas
 * and anonymous classes that are written in it.
 */
final class ClassFile {

	private ClassFile() {
	}

	/** Returns no methods if the class has no file that can be read. */
	static List<MethodCode> methods(String className, @Nullable ClassLoader loader) {
		List<MethodCode> methods = new ArrayList<>();
		try (InputStream file = (loader != null) ? loader.getResourceAsStream(className.replace('.', '/') + ".class")
				: null) {
			if (file != null) {
				new ClassReader(file).accept(new ClassVisitor(SpringAsmInfo.ASM_VERSION) {

					@Override
					public MethodVisitor visitMethod(int access, String name, String descriptor,
							@Nullable String signature, String @Nullable [] exceptions) {
						MethodCode method = new MethodCode(className, name, descriptor);
						methods.add(method);
						return method;
					}

				}, ClassReader.SKIP_FRAMES);
			}
			return List.copyOf(methods);
		}
		catch (IOException | IllegalArgumentException ex) {
			return List.of();
		}
	}

	/**
	 * A lambda expression or a method reference.
	 *
	 * @param type the interface that it implements
	 * @param captured the types of the values that it captures
	 * @param body the method that it calls
	 * @param words the string constants and the names of the methods called between the
	 * call that took the lambda before and the call that takes this one
	 */
	record LambdaSite(String type, List<Type> captured, Handle body, Set<String> words) {
	}

	/** One method. */
	static final class MethodCode extends MethodVisitor {

		final String name;

		final String descriptor;

		final List<LambdaSite> lambdas = new ArrayList<>();

		final List<String> anonymousClasses = new ArrayList<>();

		int firstLine = Integer.MAX_VALUE;

		int lastLine = Integer.MIN_VALUE;

		private final String className;

		private Set<String> words = new HashSet<>();

		private boolean lambdaAwaitsCall;

		MethodCode(String className, String name, String descriptor) {
			super(SpringAsmInfo.ASM_VERSION);
			this.className = className;
			this.name = name;
			this.descriptor = descriptor;
		}

		boolean is(String name, @Nullable String descriptor) {
			return this.name.equals(name)
					&& this.descriptor.equals(Objects.requireNonNullElse(descriptor, this.descriptor));
		}

		@Override
		public void visitLineNumber(int line, Label start) {
			this.firstLine = Math.min(this.firstLine, line);
			this.lastLine = Math.max(this.lastLine, line);
		}

		@Override
		public void visitTypeInsn(int opcode, String type) {
			String created = Type.getObjectType(type).getClassName();
			if (opcode == Opcodes.NEW && created.startsWith(this.className + "$") && created.matches(".*\\$\\d+")) {
				this.anonymousClasses.add(created);
			}
		}

		@Override
		public void visitLdcInsn(Object value) {
			if (value instanceof String text) {
				this.words.add(text);
			}
		}

		@Override
		public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
			this.words.add(name);
			if (this.lambdaAwaitsCall) {
				this.lambdaAwaitsCall = false;
				this.words = new HashSet<>();
			}
		}

		@Override
		public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
			if (bootstrap.getOwner().equals("java/lang/invoke/LambdaMetafactory")
					&& arguments[1] instanceof Handle body) {
				this.lambdas.add(new LambdaSite(Type.getReturnType(descriptor).getClassName(),
						List.of(Type.getArgumentTypes(descriptor)), body, this.words));
				this.lambdaAwaitsCall = true;
			}
		}

	}

}
