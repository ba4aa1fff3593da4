package io.eventloops.actuate.internal;

import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import io.eventloops.actuate.EventLoopsEndpoint;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;
import org.springframework.boot.actuate.endpoint.web.annotation.WebEndpoint;
import org.springframework.util.MimeType;

/**
 * The page. Its files and its data are below its own path, so that one exposure and one
 * security rule cover them. They are separate files because an application's content
 * security policy may forbid inline scripts.
 */
@WebEndpoint(id = EventLoopsUiEndpoint.ID)
public class EventLoopsUiEndpoint {

	/** The endpoint's id. */
	public static final String ID = "eventloopsui";

	/** Where the page's files are on the class path. */
	public static final String FILES = "io/eventloops/actuate/ui/";

	private static final Pattern FILE_NAME = Pattern.compile("[a-z]+\\.(css|js|svg)");

	private static final Map<String, String> TYPES = Map.of("css", "text/css", "js", "text/javascript", "svg",
			"image/svg+xml");

	private final EventLoopsEndpoint data;

	private final String lastSegment;

	/**
	 * Creates the endpoint.
	 * @param data what the page shows
	 * @param path the path that this endpoint is mapped to. The page refers to its files
	 * by the last segment alone, which holds under any base path or proxy
	 */
	public EventLoopsUiEndpoint(EventLoopsEndpoint data, String path) {
		this.data = data;
		this.lastSegment = URLEncoder.encode(path.substring(path.lastIndexOf('/') + 1), StandardCharsets.UTF_8);
	}

	/**
	 * Returns the page.
	 * @return the HTML
	 * @throws IOException if the jar cannot be read
	 */
	@ReadOperation(produces = "text/html;charset=UTF-8")
	public @Nullable String page() throws IOException {
		String page = read("page.html");
		return (page != null) ? page.replace("{endpoint}", this.lastSegment) : null;
	}

	/**
	 * Returns something that the page loads.
	 * @param name {@code data}, or the name of a file
	 * @return the content, or a 404
	 * @throws IOException if the jar cannot be read
	 */
	@ReadOperation
	public WebEndpointResponse<Object> part(@Selector String name) throws IOException {
		if (name.equals("data")) {
			return new WebEndpointResponse<>(this.data.eventLoops());
		}
		Matcher file = FILE_NAME.matcher(name);
		String content = file.matches() ? read(name) : null;
		return (content != null)
				? new WebEndpointResponse<>(content, MimeType.valueOf(TYPES.get(file.group(1)) + ";charset=UTF-8"))
				: new WebEndpointResponse<>(WebEndpointResponse.STATUS_NOT_FOUND);
	}

	private static @Nullable String read(String name) throws IOException {
		try (InputStream file = EventLoopsUiEndpoint.class.getResourceAsStream("/" + FILES + name)) {
			return (file != null) ? new String(file.readAllBytes(), StandardCharsets.UTF_8) : null;
		}
	}

}
